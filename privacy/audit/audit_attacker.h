#pragma once

#include "privacy/audit/learners.h"
#include "privacy/audit/windows.h"

namespace sightline {

/// What an attacker learns from. It is always other sessions than the one that it is tested on.
enum class Knowledge {
    /// The released recordings, with their owners' names.
    Adaptive,
    /// Raw recordings, on which it runs the defence itself, several times.
    Informed,
    /// Raw recordings as they are.
    Oblivious
};

struct AuditAttacker {
    std::string name;
    std::string summary;
    View view;
    /// Each is tried, and so is their sum. The best one counts.
    std::vector<AuditLearner> learners;
    Knowledge knowledge = Knowledge::Adaptive;
    /// It uses only this many of the view's first columns. 0: all.
    int columns = 0;
    /// It sees nothing of the hands.
    bool headOnly = false;
    /// Its windows last one second. They take long, so it is tried on one seed only.
    bool bySecond = false;
    bool needsTorch = false;
};

/// A new attacker is one line in this list.
const std::vector<AuditAttacker>& auditAttackers();

/// The view that most attackers share, and that attributes are inferred from.
View profileView();

}  // namespace sightline
