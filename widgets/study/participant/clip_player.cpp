#include "widgets/study/participant/clip_player.h"

#include <QPaintEvent>
#include <QPainter>

namespace sightline::study {
namespace {

constexpr int retryMs = 2;

}  // namespace

ClipPlayer::ClipPlayer(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    timer_.setSingleShot(true);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &ClipPlayer::tick);
}

void ClipPlayer::play(const std::vector<std::filesystem::path>& files, const Design& design) {
    stop();
    const double ratio = devicePixelRatioF();
    const QSize room = size() * ratio;
    const ClipLayout layout =
        layOutClips({design.width, design.height}, static_cast<int>(files.size()), {room.width(), room.height()});
    // The corner lies on a whole screen pixel, so that nothing is resampled.
    const QPoint corner((room.width() - layout.whole.width) / 2, (room.height() - layout.whole.height) / 2);
    pictureRect_ = {QPointF(corner) / ratio, QSizeF(layout.whole.width, layout.whole.height) / ratio};
    frames_ = design.clipFrames();
    framesPerSecond_ = design.framesPerSecond;
    showing_ = {.scale = layout.scale};
    lastDrawn_ = -1;
    stream_ = std::make_unique<ClipStream>(files, layout, frames_);
    timer_.start(qRound(1000 * design.gapSeconds));
}

void ClipPlayer::stop() {
    timer_.stop();
    clock_.invalidate();
    frame_.reset();
    stream_.reset();
    update();
}

void ClipPlayer::tick() {
    try {
        advance();
    } catch (const std::exception& error) {
        stop();
        emit failed(error.what());
    }
}

void ClipPlayer::advance() {
    if (!clock_.isValid()) {
        if (!stream_->isReady()) return timer_.start(retryMs);
        clock_.start();
    }
    const auto seconds = [&] { return static_cast<double>(clock_.nsecsElapsed()) / 1e9; };
    const int due = static_cast<int>(seconds() * framesPerSecond_);
    showing_.frames = std::min(due + 1, frames_);
    if (due >= frames_) {
        stop();
        emit finished();
        return;
    }
    if (std::optional<ClipStream::Frame> next = stream_->take(due)) {
        frame_ = std::move(next);
        repaint(pictureRect_.toAlignedRect());
    }
    const bool behind = !frame_ || frame_->index < due;
    const double untilNext = (due + 1) / framesPerSecond_ - seconds();
    timer_.start(behind ? retryMs : std::max(0, qCeil(1000 * untilNext)));
}

void ClipPlayer::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    const QRect covered = frame_ && QRectF(pictureRect_.toRect()) == pictureRect_ ? pictureRect_.toRect() : QRect();
    for (const QRect& bare : event->region() - covered) painter.fillRect(bare, neutralGrey);
    if (!frame_) return;
    const cv::Mat4b& picture = frame_->picture;
    QImage image(picture.data, picture.cols, picture.rows, static_cast<qsizetype>(picture.step), QImage::Format_RGB32);
    image.setDevicePixelRatio(devicePixelRatioF());
    painter.drawImage(pictureRect_.topLeft(), image);
    if (frame_->index == lastDrawn_) return;
    lastDrawn_ = frame_->index;
    ++showing_.drawn;
    emit frameDrawn(lastDrawn_);
}

}  // namespace sightline::study
