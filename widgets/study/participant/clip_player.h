#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include "study/clips/clip_stream.h"
#include "study/design/design.h"

namespace sightline::study {

inline constexpr QColor neutralGrey(128, 128, 128);

/// Shows grey, then one or two clips once, together or with grey between. The clock decides which frame is due, so a
/// slow machine drops frames but never slows the clips down.
class ClipPlayer : public QWidget {
    Q_OBJECT

public:
    struct Showing {
        int frames = 0;
        int drawn = 0;
        double scale = 1;
        /// Most frames of one of its clips were never drawn.
        bool missed = false;
    };

    struct Press {
        int frame = 0;
        int reactionMs = 0;
    };

    explicit ClipPlayer(QWidget* parent = nullptr);

    void play(const std::vector<std::filesystem::path>& files, const Design& design);
    void stop();
    /// Of the latest showing, so far.
    [[nodiscard]] const Showing& showing() const { return showing_; }
    /// The frame on the screen now, and the time since `onset` first was. That is negative if it is still to come.
    [[nodiscard]] std::optional<Press> pressNow(int onset) const;
    /// Where the clips are drawn.
    [[nodiscard]] QRectF pictureRect() const { return pictureRect_; }

signals:
    void frameDrawn(int index);
    void finished();
    void failed(const QString& message);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void startNext();
    void tick();
    void advance();

    std::unique_ptr<ClipStream> stream_;
    std::optional<ClipStream::Frame> frame_;
    /// The clips that are still to come, each entry being shown together.
    std::deque<std::vector<std::filesystem::path>> waiting_;
    /// By frame, the clock's nanoseconds when it was drawn.
    std::map<int, qint64> drawnAt_;
    Showing showing_;
    /// `showing_` as it was before the current clip.
    Showing before_;
    cv::Size clipSize_;
    int gapMs_ = 0;
    QRectF pictureRect_;
    int frames_ = 0;
    double framesPerSecond_ = 1;
    QElapsedTimer clock_;
    QTimer timer_;
};

}  // namespace sightline::study
