#include "privacy/attack/folds.h"

#include "privacy/attack/classifier.h"

namespace sightline {
namespace {

constexpr std::size_t foldCount = 5;
constexpr std::size_t paperPoses = 2000;

FoldPlan planWithin(const Cohort& cohort) {
    FoldPlan plan{{}, std::vector<Fold>(foldCount * cohort.scenes.size()), windowPoses / 2};
    for (const Track& track : cohort.tracks) {
        const std::size_t length = std::min(track.rows.size(), paperPoses) / foldCount;
        if (length < windowPoses || track.scene < 0) continue;
        for (std::size_t part = 0; part < foldCount; ++part) {
            for (std::size_t held = 0; held < foldCount; ++held) {
                Fold& fold = plan.folds[foldCount * track.scene + held];
                (part == held ? fold.test : fold.training).push_back(static_cast<int>(plan.stretches.size()));
            }
            plan.stretches.push_back(
                {std::span(track.rows).subspan(part * length, length), track.centre, track.person});
        }
    }
    return plan;
}

/// More than five scenes share five folds, so that time grows with the dataset and not with its square.
/// The last fold trains on everything, for scenes that the attacker has not seen.
FoldPlan planAcross(const Cohort& cohort) {
    const std::size_t sceneFolds = std::min(cohort.scenes.size(), foldCount);
    FoldPlan plan{{}, std::vector<Fold>(sceneFolds + 1), windowPoses};
    for (const Track& track : cohort.tracks) {
        const std::size_t own = track.scene < 0 ? sceneFolds : track.scene % sceneFolds;
        for (std::size_t held = 0; held <= sceneFolds; ++held) {
            Fold& fold = plan.folds[held];
            (held == own ? fold.test : fold.training).push_back(static_cast<int>(plan.stretches.size()));
        }
        plan.stretches.push_back(track.whole());
    }
    return plan;
}

}  // namespace

FoldPlan planFolds(const Cohort& cohort, Protocol protocol) {
    return protocol == Protocol::Within ? planWithin(cohort) : planAcross(cohort);
}

}  // namespace sightline
