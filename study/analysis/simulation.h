#pragma once

#include "core/arithmetic/random.h"
#include "core/settings/settings.h"
#include "study/store/records.h"

// Made-up participants, for trying a design and for testing the analysis.
namespace sightline::study {

struct SimulationSettings {
    int participants = 24;
    /// For each condition a Bradley–Terry score, a lead in quarters of a scale, or d′. Empty makes all equal.
    std::vector<double> scores;
    double tasteSpread = 0.5;
    int careless = 0;
    std::uint64_t seed = 1;
    /// Of a hazard study. The first has each condition's mean.
    std::vector<double> reactionMs = {};
    double falseAlarms = 0.1;
    /// Of a staircase. Empty: its middle.
    std::optional<double> threshold = {};

    SettingList describe();
    /// Those that bear on the answers in a study of `method`.
    SettingList describeEffects(Method method);
};

class SimulatedRater {
public:
    /// It refers to `design`, which must outlive it.
    SimulatedRater(const Design& design, const SimulationSettings& settings, int index);

    /// Every rating rises with the score of the clip that it is about.
    Answer answer(const Trial& trial);

private:
    [[nodiscard]] double chanceOfPreferringLeft(const Trial& trial) const;
    /// Above the middle of the scale, in quarters of it.
    [[nodiscard]] double impressionOf(const Answer& answer) const;
    void watchForHazard(Answer& answer);

    const Design& design_;
    SimulationSettings settings_;
    Random random_;
    bool careless_;
    std::vector<double> tastes_;
    /// On a staircase, by `strengthOf`: each condition's, and this rater's threshold.
    std::vector<double> strengths_;
    double threshold_ = 0;
};

/// The one with this index, who has answered every trial.
Participant simulatedParticipant(const Design& design, const SimulationSettings& settings, int index);

/// `study` with made-up participants in place of its own, and marked as simulated.
Study simulate(Study study, const SimulationSettings& settings);

}  // namespace sightline::study
