#pragma once

#include <span>
#include <unordered_map>

#include "scene/model/scene.h"
#include "scene/visibility/occlusion.h"

namespace sightline {

/// How well a policy did, from rays against the real shapes. docs/train.md defines each.
struct Measures {
    double cover = 0;
    double coverWorstUser = 0;
    double coverPeak = 0;
    double kept = 1;
    double ownClear = 1;
    double displacementDeg = 0;
    double jitterDeg = 0;
    double decideMs = 0;
    double halfHidden = 0;
    double halfHiddenSeconds = 0;
    double outlined = 0;
    double blinks = 0;
    /// Of one episode: the worst-off user's cover in each frame.
    std::vector<float> coverOverTime = {};
};

/// Each measure with its key in results.
inline constexpr std::array<std::pair<const char*, double Measures::*>, 12> measureKeys = {
    {{"cover", &Measures::cover},
     {"cover_worst_user", &Measures::coverWorstUser},
     {"cover_peak", &Measures::coverPeak},
     {"half_hidden", &Measures::halfHidden},
     {"half_hidden_seconds", &Measures::halfHiddenSeconds},
     {"kept", &Measures::kept},
     {"outlined", &Measures::outlined},
     {"blinks", &Measures::blinks},
     {"own_clear", &Measures::ownClear},
     {"displacement_deg", &Measures::displacementDeg},
     {"jitter_deg", &Measures::jitterDeg},
     {"decide_ms", &Measures::decideMs}}};

/// The mean of the episodes, except that `coverPeak`, `halfHiddenSeconds` and `blinks` are the worst of them.
Measures combine(std::span<const Measures> episodes);

/// Takes one episode's frames in order, a tick apart.
class EpisodeMeter {
public:
    /// `requestedViews` is the measure of the holograms of `requested`.
    void addFrame(const Scene& requested, const std::vector<ViewOcclusion>& requestedViews, const Scene& shown,
                  const Progress& progress = {});
    [[nodiscard]] Measures result() const;

private:
    struct Ratio {
        double part = 0;
        double whole = 0;

        void add(double value, double outOf = 1) {
            part += value;
            whole += outOf;
        }
        [[nodiscard]] double valueOr(double ifEmpty) const { return whole > 0 ? part / whole : ifEmpty; }
    };
    /// How one user saw one hologram displaced in the last two frames.
    struct Trail {
        Eigen::Vector3d last = Eigen::Vector3d::Zero();
        Eigen::Vector3d beforeLast = Eigen::Vector3d::Zero();
    };

    /// The frames in which a hologram has lately vanished.
    struct Blinks {
        bool shown = false;
        std::vector<int> frames;
    };

    void addCover(const Scene& shown, const ViewOcclusion& view, std::size_t user);
    void addBlinks(const Scene& requested, const Scene& shown);

    std::vector<Ratio> coverByUser_;
    std::vector<Trail> trails_;
    double coverPeak_ = 0;
    /// For each user, the hazards that were over half hidden in the last frame, and for how many frames in a row.
    std::vector<std::unordered_map<EntityId, int>> hiddenRuns_;
    int longestHiddenRun_ = 0;
    std::vector<Blinks> blinks_;
    std::size_t mostBlinks_ = 0;
    std::vector<float> coverOverTime_;
    Ratio halfHidden_, outlined_, kept_, ownClear_, displacement_, jitter_;
    int frames_ = 0;
};

}  // namespace sightline
