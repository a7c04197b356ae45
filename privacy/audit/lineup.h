#pragma once

#include "privacy/audit/audit.h"

namespace sightline {

/// One version of one recording, as the attackers see it.
struct SeenRecording {
    /// Its index among its set's sources.
    int source = 0;
    int person = 0;
    int session = 0;
    /// By view. A view that no attacker needs of this version has no windows.
    std::vector<Windows> windows;
};

/// One version of every recording: as released, with one seed, or raw.
using Edition = std::vector<SeenRecording>;

/// All that is known of the people who are told apart from each other.
struct Lineup {
    std::vector<Edition> editions;
    /// These index `editions`.
    std::vector<int> tested;
    std::vector<int> rehearsed;
    std::vector<int> raw;
    std::vector<DisturbanceCost> costs;
    std::vector<std::string> notes;
};

/// What stays the same from one line-up to the next.
struct AuditPlan {
    const AuditCase& subject;
    const AuditSettings& settings;
    std::vector<AuditAttacker> attackers;
    /// The first is the profile.
    std::vector<View> views;
    std::map<std::string, int> personNumbers;
    SessionNumbers sessions;

    [[nodiscard]] std::size_t viewOf(const AuditAttacker& attacker) const;
};

/// Reads, defends and describes the recordings of the people whom `belongs` accepts. Each session's mean is taken from
/// its windows, since everyone moves more in some scenes than in others, and what was not tracked becomes that mean.
Lineup describeLineup(const AuditPlan& plan, const std::function<bool(int person)>& belongs, const Progress& progress);

}  // namespace sightline
