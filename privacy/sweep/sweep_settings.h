#pragma once

#include "core/settings/settings.h"
#include "privacy/attack/attack_settings.h"
#include "privacy/recording/dataset.h"
#include "privacy/replay/replay_settings.h"

namespace sightline {

inline constexpr const char* strongestAttacker = "strongest";

struct SweepSettings {
    SweepSettings();

    /// A folder of recordings. Empty: synthetic people.
    std::filesystem::path recordings;
    ReadSettings reading;
    /// Where finished rows are kept, so that a sweep resumes. Empty: nowhere.
    std::filesystem::path out;

    // What is varied.
    std::vector<std::string> mechanisms;
    /// Empty: each mechanism's own.
    std::vector<double> levels;
    std::vector<std::string> worlds;
    /// Tried besides the margin that suits each disturber.
    std::vector<double> renderedFovsDeg;

    // What every row shares.
    int recordingsPerWorld = 3;
    int frames = 8;
    /// Counted up from the replay's own.
    int seeds = 3;
    ReplaySettings replay;
    /// Its attacker may also be `strongestAttacker`.
    AttackSettings attack;

    SettingList describe();
    /// The settings without which rows cannot be compared.
    SettingList describeShared();
};

}  // namespace sightline
