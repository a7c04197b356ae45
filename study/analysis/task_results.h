#pragma once

#include "core/statistics/subject_model.h"
#include "study/analysis/measures.h"

// The results that only some methods have. Each function takes the participants who are analysed.
namespace sightline::study {

using People = std::vector<const Participant*>;

/// One condition's hazard trials, over all participants.
struct Sensitivity {
    /// By `Detection`.
    std::array<int, 5> counts = {};
    /// From the pooled counts, since one person has too few trials. The interval is a jackknife over people.
    Estimate dPrime;
    /// The mean of its clips' cover.
    double cover = unknown;

    [[nodiscard]] int count(Detection which) const { return counts[static_cast<int>(which)]; }
};

std::vector<Sensitivity> sensitivitiesOf(const Study& study, const People& people);

/// Levels are taken by their logarithms.
struct Thresholds {
    /// Right answers and trials for each condition after the reference, over all participants.
    std::vector<Tally> right;
    /// In the order of the people, in the level's own unit.
    std::vector<double> own;
    /// Those whose threshold lies beyond the weakest or the strongest level, and so is only a bound.
    int tooKeen = 0;
    int tooDull = 0;
    /// The geometric mean. Its standard error is that of the logarithm.
    Estimate mean;
    double slope = unknown;
};

/// The logarithm of `level`, with the sign that makes it rise along the staircase.
double strengthOf(double level, const Design& design);
Thresholds thresholdsOf(const Design& design, const People& people, const Progress& progress = {});

/// One for each scale, where every clip is rated on its own merits. Its stimuli are the clips.
std::vector<SubjectModel> subjectModelsOf(const Design& design, const People& people, const Progress& progress);

struct SubscaleScores {
    int block = 0;
    std::string name;
    /// For each of the people. NaN where it was not asked, or an item was skipped.
    std::vector<double> before;
    std::vector<double> after;
};

std::vector<SubscaleScores> subscaleScoresOf(const Design& design, const People& people);

}  // namespace sightline::study
