#pragma once

#include <Eigen/Core>

#include "core/base/progress.h"
#include "core/statistics/statistics.h"

namespace sightline::study {

/// Entry (i, j) counts the trials in which condition i was preferred to condition j.
using Wins = Eigen::MatrixXd;

struct BradleyTerry {
    /// Log-odds with mean 0: i is preferred to j with chance 1 / (1 + exp(score j − score i)).
    /// Empty if the comparisons so far do not link all the conditions.
    std::vector<Estimate> scores;
    /// Some conditions never lost to the rest, so the likelihood has no maximum. Each compared pair was then given
    /// half a win each way.
    bool smoothed = false;
};

/// Maximum likelihood over all trials. Each standard error comes from leaving out one participant at a time, but is
/// never taken below the one that independent trials would give.
BradleyTerry fitBradleyTerry(const std::vector<Wins>& winsByParticipant, const Progress& progress = {});

}  // namespace sightline::study
