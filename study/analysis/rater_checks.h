#pragma once

#include "core/statistics/statistics.h"
#include "study/store/records.h"

namespace sightline::study {

/// How one participant answered, practice aside.
struct RaterCheck {
    int trials = 0;
    int leftChoices = 0;
    int rightChoices = 0;
    double sideP = unknown;
    /// Chances to contradict themselves: each repeated trial, and each three conditions compared in one round.
    int checks = 0;
    /// A reversed choice, a rating that moved by half the scale or more, or a circle of preferences.
    int contradictions = 0;
    /// −1 to 1: how well their answers follow the mean answers of all the others.
    double agreement = unknown;
    double medianResponseMs = unknown;
    int replays = 0;
    double droppedShare = unknown;

    int attentionChecks = 0;
    int failedChecks = 0;

    bool sideBiased = false;
    bool selfContradicting = false;
    bool atOdds = false;

    [[nodiscard]] bool inconsistent() const { return selfContradicting || atOdds; }
    [[nodiscard]] bool flagged() const { return sideBiased || inconsistent() || failedChecks > 0; }
};

/// A participant's own test must fall below this to raise a flag.
inline constexpr double flagLevel = 0.01;

/// One for each of the study's participants.
std::vector<RaterCheck> checkRaters(const Study& study);

}  // namespace sightline::study
