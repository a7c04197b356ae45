#include "privacy/sweep/sweep_attack.h"

#include "privacy/attack/attack.h"

namespace sightline {

std::optional<SweepAttack> attackForSweep(const Dataset& /*raw*/, const std::optional<DisturbSettings>& /*defence*/,
                                          const Dataset& released, AttackSettings settings, const Progress& progress) {
    for (const ProtocolChoice protocol : {ProtocolChoice::Across, ProtocolChoice::Within}) {
        settings.protocols = protocol;
        const AttackResult result = Attack(released, settings).run(released, progress);
        if (const ProtocolResult* found = result.headline())
            return SweepAttack{settings.attacker, found->window, found->chance, protocol == ProtocolChoice::Across};
    }
    return {};
}

}  // namespace sightline
