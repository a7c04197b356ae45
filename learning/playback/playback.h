#pragma once

#include "learning/policies/guard.h"
#include "learning/policies/output_policy.h"

namespace sightline {

struct PlaybackOptions {
    bool guard = true;
    /// Before anything is shown, the policy gets this long on the still first frame to place the holograms.
    /// With 0 they start where they were requested, and can be watched moving clear.
    double placementSeconds = 1;
    /// The scene's time at which playback begins.
    double startSeconds = 0;
    PerceptionSettings perception = {};
};

/// Plays a scene through an output policy, threats included:
///
///     Playback playback(loadPolicy("shipped"), {.guard = true});
///     for (int frame = 0; frame < 300; ++frame) draw(playback.show(scene, frame / 50.0));
///
/// What is shown at a given time does not depend on the frame rate or on the order of the calls. Going back in time
/// plays again from the start. The scene may be edited between calls, and the policy then follows the edit.
class Playback {
public:
    explicit Playback(OutputPolicy policy, const PlaybackOptions& options = {});

    /// The still scene that users see at `seconds`.
    /// Throws InputError if the policy gives anything but a finite decision for each hologram.
    Scene show(const Scene& scene, double seconds, const Progress& progress = {});

    /// For each user, what they believed to be there at the time last shown. Empty if that is the truth itself.
    [[nodiscard]] const std::vector<std::vector<PerceivedBox>>& perceived() const { return perceived_; }

    /// The still scene that applications asked for at the time last shown: threats, but no policy or guard.
    [[nodiscard]] Scene requested(const Scene& scene) const;
    /// The mean time that the policy and the guard took for a tick, with the projection of the scene that they need.
    [[nodiscard]] double decideMilliseconds() const {
        return milliseconds_ / static_cast<double>(std::max<std::int64_t>(ticks_, 1));
    }

private:
    void decide();
    void begin(const Scene& scene, const Progress& progress);
    void tick(const Scene& scene);

    OutputPolicy policy_;
    PlaybackOptions options_;
    Stage stage_;
    Guard guard_;
    std::vector<Decision> steering_;
    std::vector<Look> requested_;
    std::vector<std::vector<PerceivedBox>> perceived_;
    double shownSeconds_ = 0;
    /// Since the start; -1 before it.
    std::int64_t ticks_ = -1;
    double milliseconds_ = 0;
};

/// Where `policy` brings the holograms of a still `scene` to rest, with threats and the guard left out.
Scene settledScene(const Scene& scene, const OutputPolicy& policy, const Progress& progress = {});

}  // namespace sightline
