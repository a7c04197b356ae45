#include "widgets/study/participant/clip_player.h"

#include <QPaintEvent>
#include <QPainter>
#include <QWindow>

#include "study/store/records.h"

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
    waiting_ = {files};
    if (design.presentation == Presentation::Sequence && files.size() == 2) waiting_ = {{files[0]}, {files[1]}};
    clipSize_ = {design.width, design.height};
    frames_ = design.clipFrames();
    framesPerSecond_ = design.framesPerSecond;
    gapMs_ = qRound(1000 * design.gapSeconds);
    showing_ = {};
    startNext();
}

void ClipPlayer::startNext() {
    const std::vector<std::filesystem::path> files = waiting_.front();
    waiting_.pop_front();
    const double ratio = devicePixelRatioF();
    const QSize room = size() * ratio;
    const ClipLayout layout = layOutClips(clipSize_, static_cast<int>(files.size()), {room.width(), room.height()});
    // The corner lies on a whole screen pixel, so that nothing is resampled.
    const QPoint corner((room.width() - layout.whole.width) / 2, (room.height() - layout.whole.height) / 2);
    pictureRect_ = {QPointF(corner) / ratio, QSizeF(layout.whole.width, layout.whole.height) / ratio};
    showing_.scale = layout.scale;
    before_ = showing_;
    drawnAt_.clear();
    stream_ = std::make_unique<ClipStream>(files, layout, frames_);
    timer_.start(gapMs_);
}

std::optional<ClipPlayer::Press> ClipPlayer::pressNow(int onset) const {
    if (!clock_.isValid() || drawnAt_.empty()) return {};
    const int frame = drawnAt_.rbegin()->first;
    // If the onset's own frame was dropped, the next one that was drawn took its place.
    const auto first = drawnAt_.lower_bound(onset);
    if (first == drawnAt_.end()) return Press{frame, -qCeil(1000 * (onset - frame) / framesPerSecond_)};
    return Press{frame, qRound(static_cast<double>(clock_.nsecsElapsed() - first->second) / 1e6)};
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
    showing_.frames = before_.frames + std::min(due + 1, frames_);
    if (due >= frames_) {
        stop();
        showing_.missed = !isEnoughDrawn(showing_.drawn - before_.drawn, frames_);
        if (!showing_.missed && !waiting_.empty()) return startNext();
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
    if (!window()->windowHandle()->isExposed() || !drawnAt_.emplace(frame_->index, clock_.nsecsElapsed()).second)
        return;
    ++showing_.drawn;
    emit frameDrawn(frame_->index);
}

}  // namespace sightline::study
