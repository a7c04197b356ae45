#pragma once

#include "core/base/progress.h"
#include "learning/perception/perception_settings.h"
#include "learning/perception/tracker.h"
#include "learning/stage/footprint.h"

namespace sightline {

/// Where a user believes something to be now.
struct PerceivedBox {
    OrientedBox box;
    Eigen::Vector3d velocity = Eigen::Vector3d::Zero();
    float confidence = 1;
};

/// Whether none of `perceived` stands for the thing with these true bounds.
bool isMissed(const Eigen::AlignedBox3d& truth, std::span<const PerceivedBox> perceived);

/// Each user's sensor and tracker, and the tracker that they share over a link.
class Perceiver {
public:
    /// Takes in the frames that have arrived by `seconds`. The first call looks back a second, as a headset that was
    /// already on would, and a scene's first frame is known from the start.
    void catchUp(const Scene& scene, double seconds, const PerceptionSettings& settings, const Progress& progress = {});

    /// Replaces `boxes` by this user's tracks, carried on to `seconds`. Mapped objects are not among them.
    void perceive(std::size_t user, const Eigen::Vector3d& eye, double seconds, std::vector<PerceivedBox>& boxes) const;

private:
    struct Feed {
        Tracker tracker;
        /// The last that it has taken in; -1 before the first.
        std::int64_t frame = -1;
    };

    std::vector<Feed> own_;
    Feed pooled_;
};

}  // namespace sightline
