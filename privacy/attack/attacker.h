#pragma once

#include "privacy/attack/signals.h"

namespace sightline {

struct Attacker {
    std::string name;
    WindowFeatures (*describe)(const Stretch& stretch, const Channels& channels, int stride);
    Classifier (*train)(const TrainingSet& training);
};

/// A new attacker is one file and one line in this list.
const std::vector<Attacker>& attackers();
const Attacker& attackerNamed(const std::string& name);

/// The paper's random forest on the paper's features.
Attacker forestAttacker();
/// Linear discriminants on posture and liveliness relative to the body.
Attacker linearAttacker();
/// A convolutional network on each window's whole sequence.
Attacker neuralAttacker();

}  // namespace sightline
