#pragma once

#include "study/analysis/simulation.h"

namespace sightline::study {

/// Simulated answers to a design whose clips are not rendered.
inline Study simulated(const Design& design, const SimulationSettings& settings) {
    Study study;
    study.design = design;
    study.clips.resize(design.clipCount());
    return simulate(study, settings);
}

}  // namespace sightline::study
