#include "learning/evaluation/measures.h"

#include <algorithm>

#include "learning/policies/guard.h"

namespace sightline {

Measures combine(std::span<const Measures> episodes) {
    Measures all;
    for (const auto& [key, member] : measureKeys) {
        double sum = 0;
        for (const Measures& episode : episodes) sum += episode.*member;
        all.*member = sum / static_cast<double>(episodes.size());
    }
    for (const auto member : {&Measures::coverPeak, &Measures::halfHiddenSeconds, &Measures::blinks}) {
        all.*member = (*std::ranges::max_element(episodes, {}, member)).*member;
    }
    return all;
}

void EpisodeMeter::addFrame(const Scene& requested, const std::vector<ViewOcclusion>& requestedViews,
                            const Scene& shown, const Progress& progress) {
    std::vector<ViewOcclusion> views = measureOcclusion(shown, Measure::Both, progress);
    if (std::ranges::any_of(shown.holograms, &Hologram::outlined)) {
        // An outline hides only what its strokes do, but it can be read wherever its panel could.
        Scene filled = shown;
        for (Hologram& hologram : filled.holograms) hologram.outlined = false;
        const std::vector<ViewOcclusion> panels = measureOcclusion(filled, Measure::Holograms, progress);
        for (std::size_t user = 0; user < views.size(); ++user) views[user].holograms = panels[user].holograms;
    }
    addBlinks(requested, shown);
    coverOverTime_.push_back(0);
    hiddenRuns_.resize(views.size());
    const std::size_t holograms = shown.holograms.size();
    coverByUser_.resize(views.size());
    trails_.resize(views.size() * holograms);
    for (std::size_t user = 0; user < views.size(); ++user) {
        addCover(shown, views[user], user);
        for (std::size_t index = 0; index < holograms; ++index) {
            const Hologram& wanted = requested.holograms[index];
            const HologramArea& wantedArea = requestedViews[user].holograms[index];
            const double seen = views[user].holograms[index].seenArea;
            // More of one hologram than was asked for does not make up for less of another.
            kept_.add(std::min(seen, wantedArea.seenArea), wantedArea.seenArea);
            outlined_.add(shown.holograms[index].outlined ? std::min(seen, wantedArea.seenArea) : 0,
                          wantedArea.seenArea);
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

void EpisodeMeter::addCover(const Scene& shown, const ViewOcclusion& view, std::size_t user) {
    bool hazardInSight = false;
    std::unordered_map<EntityId, int> runs;
    forEachHazardInSight(shown, view, [&](const Entity& hazard, const ObjectCover& seen) {
        hazardInSight = true;
        coverPeak_ = std::max(coverPeak_, seen.cover);
        halfHidden_.add(seen.cover > 0.5 ? 1 : 0);
        if (seen.cover > 0.5)
            longestHiddenRun_ = std::max(longestHiddenRun_, runs[hazard.id] = hiddenRuns_[user][hazard.id] + 1);
    });
    hiddenRuns_[user] = std::move(runs);
    if (!hazardInSight) return;
    const double cover = hazardCover(shown, view);
    coverByUser_[user].add(cover);
    coverOverTime_.back() = std::max(coverOverTime_.back(), static_cast<float>(cover));
}

void EpisodeMeter::addBlinks(const Scene& requested, const Scene& shown) {
    const long window = std::lround(blinkSeconds / tickSeconds);
    blinks_.resize(shown.holograms.size());
    for (std::size_t index = 0; index < blinks_.size(); ++index) {
        Blinks& blinks = blinks_[index];
        const bool isShown = shown.holograms[index].opacity > requested.holograms[index].opacity / 4;
        if (!std::exchange(blinks.shown, isShown) || isShown) continue;
        std::erase_if(blinks.frames, [&](int frame) { return frame <= frames_ - window; });
        blinks.frames.push_back(frames_);
        mostBlinks_ = std::max(mostBlinks_, blinks.frames.size());
    }
}

Measures EpisodeMeter::result() const {
    Ratio cover;
    double worst = 0;
    for (const Ratio& user : coverByUser_) {
        if (user.whole > 0) cover.add(user.valueOr(0));
        worst = std::max(worst, user.valueOr(0));
    }
    return {.cover = cover.valueOr(0),
            .coverWorstUser = worst,
            .coverPeak = coverPeak_,
            .kept = kept_.valueOr(1),
            .ownClear = ownClear_.valueOr(1),
            .displacementDeg = displacement_.valueOr(0),
            .jitterDeg = jitter_.valueOr(0),
            .halfHidden = halfHidden_.valueOr(0),
            .halfHiddenSeconds = longestHiddenRun_ * tickSeconds,
            .outlined = outlined_.valueOr(0),
            .blinks = static_cast<double>(mostBlinks_),
            .coverOverTime = coverOverTime_};
}

}  // namespace sightline
