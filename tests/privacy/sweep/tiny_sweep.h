#pragma once

#include "privacy/sweep/sweep_settings.h"

namespace sightline::test {

/// Two levels of one mechanism, on synthetic people.
inline SweepSettings tinySweep() {
    SweepSettings settings;
    settings.mechanisms = {"gaussian"};
    settings.levels = {0.02, 0.3};
    settings.worlds = {"office"};
    settings.replay.size = "160x90";
    settings.recordingsPerWorld = 1;
    settings.frames = 2;
    settings.seeds = 1;
    settings.attack.attacker = "linear";
    return settings;
}

}  // namespace sightline::test
