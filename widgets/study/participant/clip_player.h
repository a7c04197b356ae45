#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include "study/clips/clip_stream.h"
#include "study/design/design.h"

namespace sightline::study {

inline constexpr QColor neutralGrey(128, 128, 128);

/// Shows grey, then one or two clips once. The clock decides which frame is due, so a slow machine drops frames but
/// never slows the clips down.
class ClipPlayer : public QWidget {
    Q_OBJECT

public:
    struct Showing {
        int frames = 0;
        int drawn = 0;
        double scale = 1;
    };

    explicit ClipPlayer(QWidget* parent = nullptr);

    void play(const std::vector<std::filesystem::path>& files, const Design& design);
    void stop();
    /// Of the latest showing, so far.
    [[nodiscard]] const Showing& showing() const { return showing_; }
    /// Where the clips are drawn.
    [[nodiscard]] QRectF pictureRect() const { return pictureRect_; }

signals:
    void frameDrawn(int index);
    void finished();
    void failed(const QString& message);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void tick();
    void advance();

    std::unique_ptr<ClipStream> stream_;
    std::optional<ClipStream::Frame> frame_;
    int lastDrawn_ = -1;
    Showing showing_;
    QRectF pictureRect_;
    int frames_ = 0;
    double framesPerSecond_ = 1;
    QElapsedTimer clock_;
    QTimer timer_;
};

}  // namespace sightline::study
