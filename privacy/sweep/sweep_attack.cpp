#include "privacy/sweep/sweep_attack.h"

#include "privacy/audit/strongest_attack.h"

namespace sightline {

std::optional<SweepAttack> attackForSweep(const Dataset& raw, const std::optional<DisturbSettings>& defence,
                                          const Dataset& released, AttackSettings settings, const Progress& progress) {
    if (settings.attacker == strongestAttacker) {
        const AuditSettings audit{.seeds = 1, .quick = true, .seed = settings.seed};
        if (const std::optional<StrongestAttack> found = strongestAttack(raw, defence, audit, progress))
            return SweepAttack{found->attacker, found->rate, found->chance, true, true};
        settings.attacker = AttackSettings().attacker;
    }
    for (const ProtocolChoice protocol : {ProtocolChoice::Across, ProtocolChoice::Within}) {
        settings.protocols = protocol;
        const AttackResult result = Attack(released, settings).run(released, progress);
        if (const ProtocolResult* found = result.headline())
            return SweepAttack{settings.attacker, found->window, found->chance, protocol == ProtocolChoice::Across};
    }
    return {};
}

}  // namespace sightline
