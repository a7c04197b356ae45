#pragma once

#include "core/settings/settings.h"

namespace sightline {

enum class ProtocolChoice { Both, Within, Across };

struct AttackSettings {
    /// A name from `attackers()`.
    std::string attacker = "forest";
    ProtocolChoice protocols = ProtocolChoice::Both;
    int trees = 40;
    int depth = 20;
    std::uint64_t seed = 0;
    /// Also rank the features.
    bool details = false;

    SettingList describe();
};

}  // namespace sightline
