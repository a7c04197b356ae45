#pragma once

#include "privacy/audit/lineup.h"

namespace sightline {

/// What one learner made of one tested recording. Scores are in deviations from the mean over the people.
struct RecordingVerdict {
    int person = 0;
    int seed = 0;
    int named = 0;
    int choices = 0;
    /// A bit for each of `secondsWatched`: whether it had seen a window by then, and whether it was right.
    int answeredAfter = 0;
    int rightAfter = 0;
    float windowShare = 0;
    float truthScore = 0;
    /// How sure it was, by the best score and by its lead over the next, which suit different learners.
    std::array<float, 2> confidence{};
    /// The same if the true person had not been among the choices.
    std::array<float, 2> strangerConfidence{};
};

struct Verdicts {
    std::vector<RecordingVerdict> recordings;
    /// How many wrong claims had a score in each `scoreBin`. Their number grows with the square of the people's.
    std::vector<double> wrongClaims = std::vector<double>(scoreBins);
    std::vector<WindowScore> windows;

    static constexpr int scoreBins = 400;
    static int scoreBin(float score);

    void add(const Verdicts& more);
};

/// Sessions beyond this many share folds, so that time grows with the data and not with its square.
inline constexpr int auditFolds = 5;

/// Tests `attacker` on the sessions of one fold, having let it learn from the others. There is an entry for each of its
/// learners, and one more for their sum if there are several.
std::vector<Verdicts> attackFold(const AuditPlan& plan, const Lineup& lineup, const AuditAttacker& attacker, int fold,
                                 const Progress& progress);

/// The measures of the entry that names most recordings.
AttackerResult summariseAttacker(const AuditAttacker& attacker, std::vector<Verdicts> byLearner);

class Packer;
class Unpacker;
void pack(Packer& packer, const std::vector<Verdicts>& byLearner);
void unpack(Unpacker& unpacker, std::vector<Verdicts>& byLearner);

}  // namespace sightline
