#pragma once

#include "privacy/attack/attack.h"
#include "privacy/defence/disturbance_cost.h"
#include "privacy/defence/privacy_budget.h"
#include "privacy/disturb/autoregressive.h"

namespace sightline {

/// Empty stands for no defence.
using Defence = std::optional<DisturbSettings>;

/// The mechanism, and its settings that differ from the defaults, such as "ar, epsilon 6".
std::string defenceLabel(const Defence& defence);

struct DefenceOutcome {
    Defence defence;
    DisturbanceCost cost;
    std::optional<PrivacyBudget> budget;
    AttackResult adaptive;
    AttackResult oblivious;
    std::vector<std::string> notes;
};

/// Tries defences on one raw dataset, which must outlive it, against one attacker.
class DefenceTrial {
public:
    DefenceTrial(const Dataset& raw, const AttackSettings& settings);

    DefenceOutcome run(const Defence& defence, const Progress& progress);

private:
    const Dataset& raw_;
    AttackSettings settings_;
    /// Trained once for all defences.
    Attack oblivious_;
};

/// One flat row: the defence, its cost, and both attackers' rates.
Json toJson(const DefenceOutcome& outcome);

/// Flat rows as CSV, with the first row's keys as columns.
void saveOutcomeTable(const std::filesystem::path& file, const Json& rows);

}  // namespace sightline
