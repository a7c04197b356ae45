#pragma once

#include "core/figure/figure.h"
#include "study/analysis/analysis.h"

namespace sightline::study {

struct NamedFigure {
    /// Names its files.
    std::string name;
    Figure figure;
};

/// Scores and mean ratings by condition, then each measure against PSNR and SSIM. None is empty.
std::vector<NamedFigure> figuresOf(const Study& study, const Analysis& analysis);

}  // namespace sightline::study
