#include "privacy/disturb/mechanism.h"

#include <algorithm>

namespace sightline {

const std::vector<MechanismKind>& mechanisms() {
    static const std::vector<MechanismKind> kinds{
        {"mask", createMask, {"strength", "calibration", "keep_gaps"}, {0.25, 0.5, 1, 2}, true, true},
        {"ar",
         createAutoregressive,
         {"epsilon", "weight", "orientations", "sensitivity", "turn_sensitivity"},
         {30, 12, 6, 1.5, 0.3}},
        {"metaguard", createMetaGuard, {"epsilon"}, {30, 5, 1, 0.1}, true, false, true},
        {"gaussian", createGaussian, {"sigma", "orientations", "turn_sigma"}, {0.02, 0.06, 0.2, 0.6}}};
    return kinds;
}

const MechanismKind& mechanismNamed(const std::string& name) {
    const auto kind = std::ranges::find(mechanisms(), name, &MechanismKind::name);
    static const MechanismKind usersOwn{"the user's own", nullptr, {"strength"}, {1}, false, true};
    return kind == mechanisms().end() ? usersOwn : *kind;
}

}  // namespace sightline
