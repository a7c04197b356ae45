#pragma once

#include "core/base/progress.h"
#include "core/statistics/statistics.h"

namespace sightline {

struct Opinion {
    int subject = 0;
    int stimulus = 0;
    double score = 0;
};

/// Each opinion is the stimulus's quality, plus the subject's bias, plus normal noise whose standard deviation is the
/// subject's inconsistency: Li, Bampis, Janowski and Katsavounidis (2020), as in SUREAL. What has no opinions is NaN.
struct SubjectModel {
    std::vector<Estimate> qualities;
    /// With mean 0.
    std::vector<Estimate> biases;
    std::vector<Estimate> inconsistencies;
};

/// By alternating projection. Opinions may be missing or repeated.
SubjectModel fitSubjectModel(const std::vector<Opinion>& opinions, int subjects, int stimuli,
                             const Progress& progress = {});

}  // namespace sightline
