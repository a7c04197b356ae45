#pragma once

#include "core/figure/figure.h"
#include "privacy/attack/defence_trial.h"

namespace sightline {

/// A defence's outcome under the name that it is shown by.
struct NamedOutcome {
    std::string name;
    DefenceOutcome outcome;
};

/// The adaptive and oblivious rates side by side, from the outcomes that have a rate of the same protocol as `shown`.
Figure ratesFigure(const std::vector<NamedOutcome>& outcomes, const AttackResult& shown);

Figure confusionFigure(const AttackResult& result);
Figure importanceFigure(const AttackResult& result);

/// The figures of one attacker's rows from `reproduceReidentification`, each with a name for its files.
std::vector<std::pair<std::string, Figure>> reproductionFigures(const Json& rows, const std::string& attacker);

}  // namespace sightline
