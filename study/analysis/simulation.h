#pragma once

#include "core/arithmetic/random.h"
#include "core/settings/settings.h"
#include "study/store/records.h"

// Made-up participants, for trying a design and for testing the analysis.
namespace sightline::study {

struct SimulationSettings {
    int participants = 24;
    /// One Bradley–Terry score for each condition. Empty makes all conditions equal.
    std::vector<double> scores;
    double tasteSpread = 0.5;
    int careless = 0;
    std::uint64_t seed = 1;

    SettingList describe();
};

class SimulatedRater {
public:
    SimulatedRater(const Design& design, const SimulationSettings& settings, int index);

    /// Every rating rises with the score of the clip that it is about.
    Answer answer(const Trial& trial);

private:
    Chosen chosen_;
    std::size_t scales_;
    Random random_;
    bool careless_;
    std::vector<double> tastes_;
};

/// `study` with made-up participants in place of its own, and marked as simulated.
Study simulate(Study study, const SimulationSettings& settings);

}  // namespace sightline::study
