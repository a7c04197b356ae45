#include "privacy/audit/strongest_attack.h"

namespace sightline {
namespace {

void raiseTo(Estimate& best, const Estimate& other) {
    if (!(best.value >= other.value)) best = other;
}

AuditCase attackCase(const Dataset& training, const Dataset& released) {
    AuditCase subject{recordingSetOf(training)};
    std::erase_if(subject.attackers, [](const AuditAttacker& each) { return each.knowledge != Knowledge::Adaptive; });
    if (&training == &released) return subject;
    subject.released = recordingSetOf(released);
    for (AuditAttacker& attacker : subject.attackers) attacker.knowledge = Knowledge::Oblivious;
    return subject;
}

}  // namespace

std::optional<StrongestAttack> strongestAttack(const Dataset& raw, const std::optional<DisturbSettings>& defence,
                                               const AuditSettings& settings, const Progress& progress) {
    try {
        const AuditResult result = audit(
            {recordingSetOf(raw), defence ? defenceOf(*defence, progress) : DefenceFunction()}, settings, progress);
        return StrongestAttack{result.strongest().name, result.strongest().rate, result.chance};
    } catch (const TooFewSessions&) {
        return std::nullopt;
    }
}

BestAttack bestAttack(const Dataset& training, const Dataset& released, AttackSettings settings,
                      const Progress& progress) {
    const ProtocolChoice wanted = settings.protocols;
    settings.attacker = "linear";
    BestAttack best{Attack(training, settings).run(released, progress.part(0, 0.05)), settings.attacker};
    AttackResult& result = best.result;
    // The paper's forest takes time in the square of the people, and the audit has a forest of its own.
    constexpr std::size_t mostForForest = 50;
    if (settings.details || (result.within && result.people.size() <= mostForForest)) {
        settings.attacker = "forest";
        if (!settings.details) settings.protocols = ProtocolChoice::Within;
        const AttackResult forest = Attack(training, settings).run(released, progress.part(0.05, 0.3));
        if (forest.within && result.within) {
            if (forest.within->window.value > result.within->window.value) best.attacker = settings.attacker;
            const ProtocolResult linear = std::exchange(*result.within, *forest.within);
            raiseTo(result.within->window, linear.window);
            raiseTo(result.within->vote, linear.vote);
        }
        if (forest.across && result.across) {
            result.across->confusion = forest.across->confusion;
            result.across->importance = forest.across->importance;
        }
    }
    if (wanted == ProtocolChoice::Within || !result.across) return best;
    best.attacker = "linear";
    try {
        const AuditResult audited =
            audit(attackCase(training, released), {.seed = settings.seed}, progress.part(0.3, 1));
        if (audited.strongest().rate.value >= result.across->vote.value) best.attacker = audited.strongest().name;
        raiseTo(result.across->vote, audited.strongest().rate);
        for (const AttackerResult& each : audited.attackers) {
            if (each.bySecond) raiseTo(result.across->window, each.windowRate);
        }
    } catch (const InputError& cause) {
        result.notes.push_back(std::string("only the linear attacker was tried across recordings: ") + cause.what());
    }
    return best;
}

}  // namespace sightline
