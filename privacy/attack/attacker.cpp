#include "privacy/attack/attacker.h"

namespace sightline {

const std::vector<Attacker>& attackers() {
    static const std::vector<Attacker> all{forestAttacker(), linearAttacker(), neuralAttacker()};
    return all;
}

const Attacker& attackerNamed(const std::string& name) {
    const auto attacker = std::ranges::find(attackers(), name, &Attacker::name);
    if (attacker == attackers().end()) throw InputError("there is no attacker called \"" + name + "\"");
    return *attacker;
}

}  // namespace sightline
