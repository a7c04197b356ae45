#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QLabel;
class QSlider;
class QToolButton;

namespace sightline {

/// Play, pause and scrub. It plays by the clock and loops, so a slow view skips frames. Hiding it pauses it.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(QWidget* parent = nullptr);

    void setDuration(double seconds);
    [[nodiscard]] double duration() const { return duration_; }
    void setTime(double seconds);
    [[nodiscard]] double time() const { return time_; }
    void setPlaying(bool playing);
    [[nodiscard]] bool isPlaying() const { return ticker_.isActive(); }
    /// Times to mark on the track, such as waypoints.
    void setMarks(std::vector<double> seconds);

signals:
    void timeChanged(double seconds);
    void playingChanged(bool playing);

protected:
    void changeEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void showTime();

    QToolButton* play_;
    QSlider* slider_;
    QLabel* clock_;
    QTimer ticker_;
    QElapsedTimer sinceTick_;
    std::vector<double> marks_;
    double duration_ = 0;
    double time_ = 0;
};

}  // namespace sightline
