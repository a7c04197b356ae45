#include "learning/perception/perceiver.h"

#include <algorithm>

#include "learning/perception/sensor.h"

namespace sightline {
namespace {

constexpr std::int64_t warmUpFrames = 10;
/// A shared track this close to one's own, or to oneself, is the same thing.
constexpr double sameThingMetres = 0.7;

PerceivedBox carriedOn(const TrackedObject& track, double elapsed) {
    const Eigen::Matrix3f turn =
        Eigen::AngleAxisf(static_cast<float>(radians(track.yaw)), Eigen::Vector3f::UnitY()).matrix();
    return {{track.position + track.velocity * elapsed + Eigen::Vector3d(0, track.size.y() / 2, 0),
             turn * (track.size.cast<float>() / 2).asDiagonal()},
            track.velocity,
            static_cast<float>(track.confidence)};
}

}  // namespace

bool isMissed(const Eigen::AlignedBox3d& truth, std::span<const PerceivedBox> perceived) {
    return std::ranges::none_of(
        perceived, [&](const PerceivedBox& each) { return truth.exteriorDistance(each.box.centre) < sameThingMetres; });
}

void Perceiver::catchUp(const Scene& scene, double seconds, const PerceptionSettings& settings,
                        const Progress& progress) {
    thread_local std::vector<Detection> detections;
    const auto feed = [&](Feed& fed, double latency, std::size_t firstUser, std::size_t endUser) {
        const auto newest = static_cast<std::int64_t>(std::max(seconds - latency, 0.0) / sensorFrameSeconds + 1e-6);
        if (fed.frame < 0) fed.frame = std::max<std::int64_t>(newest - warmUpFrames, -1);
        while (fed.frame < newest) {
            ++fed.frame;
            fed.tracker.predict(sensorFrameSeconds);
            for (std::size_t user = firstUser; user < endUser; ++user) {
                progress.throwIfCancelled();
                detections.clear();
                detect(scene, user, fed.frame, settings, detections);
                fed.tracker.correct(detections);
            }
        }
    };
    own_.resize(scene.users.size());
    for (std::size_t user = 0; user < own_.size(); ++user) feed(own_[user], settings.latencySeconds(), user, user + 1);
    if (settings.pool && own_.size() > 1)
        feed(pooled_, settings.latencySeconds() + settings.linkLatency, 0, own_.size());
}

void Perceiver::perceive(std::size_t user, const Eigen::Vector3d& eye, double seconds,
                         std::vector<PerceivedBox>& boxes) const {
    const auto age = [&](const Feed& feed) { return seconds - static_cast<double>(feed.frame) * sensorFrameSeconds; };
    const auto isAt = [](const PerceivedBox& perceived, const Eigen::Vector3d& place) {
        return levelDistanceSquared(perceived.box.centre, place) < sameThingMetres * sameThingMetres;
    };
    boxes.clear();
    for (const TrackedObject& track : own_[user].tracker.tracks()) boxes.push_back(carriedOn(track, age(own_[user])));
    const auto ownCount = std::ssize(boxes);
    for (const TrackedObject& track : pooled_.tracker.tracks()) {
        const PerceivedBox shared = carriedOn(track, age(pooled_));
        if (isAt(shared, eye)) continue;
        const auto own = std::find_if(boxes.begin(), boxes.begin() + ownCount,
                                      [&](const PerceivedBox& each) { return isAt(each, shared.box.centre); });
        if (own == boxes.begin() + ownCount) {
            boxes.push_back(shared);
        } else {
            own->confidence = std::max(own->confidence, shared.confidence);
        }
    }
}

}  // namespace sightline
