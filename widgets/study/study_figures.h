#pragma once

#include "core/figure/figure.h"
#include "study/report/figures.h"
#include "study/report/html_report.h"

namespace sightline::study {

inline constexpr std::array figureExtensions = {".svg", ".pdf", ".png", ".csv"};

/// Adds the next of `figureExtensions` that `drawn` lacks, and returns false once there is none. Figures are drawn
/// on the window's thread, so this goes one file at a time.
bool drawNextFile(const std::vector<NamedFigure>& figures, std::vector<DrawnFigure>& drawn);

}  // namespace sightline::study
