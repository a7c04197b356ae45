#pragma once

#include <QDeadlineTimer>
#include <QWidget>

namespace sightline::study {

/// Swallows Enter, the space bar and clicks in a window for a moment, so that the second half of a double press does
/// not land on the next page.
class PressGuard : public QObject {
public:
    /// A little longer than a double click may take.
    static constexpr int usualMs = 500;

    explicit PressGuard(QWidget& window);

    void setDuration(int milliseconds) { milliseconds_ = milliseconds; }
    void start() { end_.setRemainingTime(milliseconds_); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget& window_;
    int milliseconds_ = usualMs;
    QDeadlineTimer end_;
};

}  // namespace sightline::study
