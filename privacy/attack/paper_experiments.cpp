#include "privacy/attack/paper_experiments.h"

#include "core/files/json.h"
#include "privacy/defence/disturb_dataset.h"

namespace sightline {
namespace {

DisturbSettings withMechanism(DisturbSettings settings, const std::string& mechanism) {
    settings.mechanism = mechanism;
    return settings;
}

Experiment varying(const std::string& name, DisturbSettings settings, const std::string& key,
                   const std::vector<double>& values) {
    Experiment experiment{name, key, {}};
    for (const double value : values) {
        only(settings.describe(), {key})[0].setValue(value);
        experiment.points.emplace_back(value, settings);
    }
    return experiment;
}

}  // namespace

std::vector<Experiment> paperExperiments(const DisturbSettings& base) {
    const DisturbSettings positions = withMechanism(base, "ar");
    DisturbSettings orientationsToo = positions;
    orientationsToo.orientations = true;
    DisturbSettings midway = positions;
    midway.epsilon = 1.5;
    return {{"none", "", {{0, std::nullopt}}},
            varying("ar", positions, "epsilon", {0.1, 0.3, 1.5, 6, 15}),
            varying("ar with orientations", orientationsToo, "epsilon", {0.3, 1.5, 15}),
            varying("metaguard", withMechanism(base, "metaguard"), "epsilon", {0.1, 1.5, 15}),
            varying("ar by weight", midway, "weight", {0.1, 0.3, 0.5, 0.7}),
            varying("gaussian", withMechanism(base, "gaussian"), "sigma", {0.05}),
            varying("mask", withMechanism(base, "mask"), "strength", {0.5, 1})};
}

SettingList ReproductionSettings::describe() {
    return SettingList{Setting("attackers", &attackers, "Attackers", "Each is run both adaptive and oblivious.")
                           .oneOf(only(AttackSettings().describe(), {"attacker"})[0].choices),
                       Setting("heights", &heightsFile, "Heights",
                               "A table of each person's id and height, to infer heights too.")} +
           only(base.describe(), {"floor", "floors"}) +
           SettingList{Setting("seed", &base.seed, "Seed", "For the disturbers' noise.")};
}

Json reproduceReidentification(const Dataset& raw, const ReproductionSettings& settings, const Progress& progress) {
    const std::vector<Experiment> experiments = paperExperiments(settings.base);
    double total = 0;
    for (const Experiment& experiment : experiments)
        total += static_cast<double>(experiment.points.size() * settings.attackers.size());
    Json rows = Json::array();
    for (const std::string& attacker : settings.attackers) {
        AttackSettings attack;
        attack.attacker = attacker;
        attack.protocols = attacker == "forest" ? ProtocolChoice::Both : ProtocolChoice::Across;
        DefenceTrial trial(raw, attack);
        // Experiments share some points.
        std::map<std::string, Json> outcomes;
        for (const Experiment& experiment : experiments) {
            for (const auto& [value, defence] : experiment.points) {
                const auto done = static_cast<double>(rows.size());
                Json& outcome = outcomes[defenceLabel(defence)];
                if (outcome.is_null())
                    outcome = toJson(trial.run(defence, progress.part(done / total, (done + 1) / total)));
                rows.push_back({{"attacker", attacker},
                                {"experiment", experiment.name},
                                {"varied", experiment.varied},
                                {"value", value}});
                rows.back().update(outcome);
            }
        }
    }
    return rows;
}

Json reproduceHeightInference(const Dataset& raw, const std::map<std::string, double>& heights,
                              const DisturbSettings& base, const Progress& progress) {
    DisturbSettings strongNoise = withMechanism(base, "ar");
    strongNoise.epsilon = 1.5;
    std::vector<Defence> defences{std::nullopt, strongNoise};
    for (const MechanismKind& kind : mechanisms()) defences.emplace_back(withMechanism(base, kind.name));
    Json rows = Json::array();
    for (const Defence& defence : defences) {
        const double step = 1 / static_cast<double>(defences.size());
        const Progress part =
            progress.part(step * static_cast<double>(rows.size()), step * static_cast<double>(rows.size() + 1));
        const Dataset released = defence ? disturbDataset(raw, *defence, part.part(0, 0.1)) : Dataset();
        rows.push_back({{"defence", defenceLabel(defence)}});
        rows.back().update(toJson(inferHeights(defence ? released : raw, heights, {}, part.part(0.1, 1))));
    }
    return rows;
}

}  // namespace sightline
