#pragma once

#include "privacy/attack/cross_validation.h"

namespace sightline {

struct AttackResult {
    std::vector<std::string> people;
    std::vector<std::string> scenes;
    /// Empty where it was not asked for or cannot be had; `notes` then says why.
    std::optional<ProtocolResult> within;
    std::optional<ProtocolResult> across;
    std::vector<std::string> notes;

    /// Across recordings where that can be had, and otherwise within them. Null if neither can.
    [[nodiscard]] const ProtocolResult* headline() const { return across ? &*across : within ? &*within : nullptr; }
};

/// An attacker who learns from a labelled dataset, which must outlive it.
class Attack {
public:
    Attack(const Dataset& training, const AttackSettings& settings);
    Attack(const Attack&) = delete;
    Attack& operator=(const Attack&) = delete;

    /// Adaptive if `released` is the training dataset itself. If that holds raw recordings, it is oblivious.
    AttackResult run(const Dataset& released, const Progress& progress = {});

private:
    const Dataset& training_;
    ProtocolChoice protocols_;
    Cohort known_;
    CrossValidation within_;
    CrossValidation across_;
};

/// The headline: adaptive, across recordings. Throws an InputError if nobody has two recordings.
ProtocolResult headlineRate(const Dataset& released, const Progress& progress = {}, AttackSettings settings = {});

/// The rates, their intervals and chance, with the keys of the `attack` command.
Json toJson(const AttackResult& result);

}  // namespace sightline
