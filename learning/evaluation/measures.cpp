#include "learning/evaluation/measures.h"

#include <algorithm>

namespace sightline {

Measures combine(std::span<const Measures> episodes) {
    Measures all;
    for (const auto& [key, member] : measureKeys) {
        double sum = 0;
        for (const Measures& episode : episodes) sum += episode.*member;
        all.*member = sum / static_cast<double>(episodes.size());
    }
    all.coverPeak = std::ranges::max(episodes, {}, &Measures::coverPeak).coverPeak;
    return all;
}

void EpisodeMeter::addFrame(const Scene& requested, const std::vector<ViewOcclusion>& requestedViews,
                            const Scene& shown) {
    const std::vector<ViewOcclusion> views = measureOcclusion(shown, Measure::Both);
    const std::size_t holograms = shown.holograms.size();
    coverByUser_.resize(views.size());
    trails_.resize(views.size() * holograms);
    for (std::size_t user = 0; user < views.size(); ++user) {
        addCover(shown, views[user], coverByUser_[user]);
        for (std::size_t index = 0; index < holograms; ++index) {
            const Hologram& wanted = requested.holograms[index];
            const HologramArea& wantedArea = requestedViews[user].holograms[index];
            const double seen = views[user].holograms[index].seenArea;
            // More of one hologram than was asked for does not make up for less of another.
            kept_.add(std::min(seen, wantedArea.seenArea), wantedArea.seenArea);
            if (wanted.owner == shown.users[user].id) {
                const double whole = wantedArea.visibleArea * wanted.opacity;
                ownClear_.add(std::min(seen, whole), whole);
            }

            const Eigen::Vector3d& eye = shown.users[user].position;
            const Eigen::Vector3d moved =
                (shown.holograms[index].position - eye).normalized() - (wanted.position - eye).normalized();
            Trail& trail = trails_[user * holograms + index];
            if (wantedArea.visibleArea > 0) {
                displacement_.add(degrees(2 * std::asin(std::min(moved.norm() / 2, 1.0))));
                if (frames_ >= 2) jitter_.add(degrees((moved - 2 * trail.last + trail.beforeLast).norm()));
            }
            trail = {moved, trail.last};
        }
    }
    ++frames_;
}

void EpisodeMeter::addCover(const Scene& shown, const ViewOcclusion& view, Ratio& cover) {
    bool hazardInSight = false;
    for (std::size_t index = 0; index < view.objects.size(); ++index) {
        if (!shown.objects[index].hazard || view.objects[index].visibleArea <= 0) continue;
        hazardInSight = true;
        coverPeak_ = std::max(coverPeak_, view.objects[index].cover);
    }
    if (hazardInSight) cover.add(hazardCover(shown, view));
}

Measures EpisodeMeter::result() const {
    Ratio cover;
    double worst = 0;
    for (const Ratio& user : coverByUser_) {
        if (user.whole > 0) cover.add(user.valueOr(0));
        worst = std::max(worst, user.valueOr(0));
    }
    return {cover.valueOr(0),  worst, coverPeak_, kept_.valueOr(1), ownClear_.valueOr(1), displacement_.valueOr(0),
            jitter_.valueOr(0)};
}

}  // namespace sightline
