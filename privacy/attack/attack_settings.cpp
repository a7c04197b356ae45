#include "privacy/attack/attack_settings.h"

#include "privacy/attack/attacker.h"

namespace sightline {

SettingList AttackSettings::describe() {
    std::vector<std::string> names;
    for (const Attacker& each : attackers()) names.push_back(each.name);
    return {Setting("attacker", &attacker, "Attacker",
                    "forest is the paper's; linear and neural are stronger across recordings.")
                .oneOf(names),
            Setting("protocol", enumTarget(&protocols), "Protocols",
                    "Test within each recording, across recordings, or both.")
                .oneOf({"both", "within", "across"}),
            Setting("trees", &trees, "Trees", "The forest's size.").between(1, 2000).advanced(),
            // OpenCV grows no deeper.
            Setting("depth", &depth, "Depth", "The most levels in a tree.").between(1, 25).advanced(),
            Setting("seed", &seed, "Seed", "For the attacker's own random choices.").advanced(),
            Setting("details", &details, "Details", "Also give the confusion matrix and each feature's importance.")
                .advanced()};
}

}  // namespace sightline
