#include "widgets/replay/replay_player.h"

#include "core/pictures/image_file.h"
#include "core/process/parallel.h"

namespace sightline {
namespace {

ShownFrame makeShownFrame(Replay& replay, int index, const ViewStyle& style) {
    const ReplayFrame frame = replay.frame(index);
    ShownFrame shown{index, replay.timeOf(index), {}, {}, frame.compensateMs};
    parallelFor(4, [&](int task) {
        if (task == 0) {
            shown.scores = scoreFrame(frame);
            return;
        }
        const cv::Mat4b picture = viewPicture(frame, static_cast<ReplayView>(task - 1), style);
        shown.pictures[task - 1] = toQImage(picture).convertToFormat(QImage::Format_RGB32);
    });
    return shown;
}

}  // namespace

ReplayPlayer::ReplayPlayer() {
    connect(&frames_, &Job::failed, this, &ReplayPlayer::failed);
}

void ReplayPlayer::open(const ReplaySettings& settings, std::optional<Trajectory> recording) {
    opening_.start(
        [this, settings, recording = std::move(recording)](const Progress& progress) mutable {
            if (recording) loader_.adopt(settings, std::move(*recording));
            return loader_.open(settings, progress);
        },
        [this](const Replay& replay) {
            opened_ = std::make_unique<Replay>(replay);
            playback_ = std::make_shared<Playback>(Playback{replay});
            requested_.reset();
            emit opened();
        });
}

void ReplayPlayer::request(double seconds, const ViewStyle& style, bool playing) {
    if (!opened_) return;
    const int wanted = opened_->frameAt(seconds);
    const std::tuple request(wanted, style, playing);
    if (std::exchange(requested_, request) == request) return;
    frames_.startNext(
        [playback = playback_, wanted, style, playing](const Progress&) {
            playback->latest = playing ? playback->replay.cheapestNear(playback->latest, wanted) : wanted;
            return makeShownFrame(playback->replay, playback->latest, style);
        },
        [this, playback = playback_](const ShownFrame& frame) {
            if (playback == playback_) emit frameReady(frame);
        });
}

}  // namespace sightline
