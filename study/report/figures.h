#pragma once

#include "core/figure/figure.h"
#include "study/analysis/analysis.h"
#include "study/analysis/power.h"

namespace sightline::study {

struct NamedFigure {
    /// Names its files.
    std::string name;
    Figure figure;
};

/// Scores and mean ratings by condition, then each measure against PSNR and SSIM or cover. None is empty.
std::vector<NamedFigure> figuresOf(const Study& study, const Analysis& analysis);

Figure powerFigure(const Power& power, const Design& design, double target);

}  // namespace sightline::study
