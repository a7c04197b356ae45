#pragma once

#include "privacy/study/report/charts.h"
#include "privacy/study/report/html_report.h"
#include "widgets/common/figure.h"

namespace sightline::study {

inline constexpr std::array figureExtensions = {".svg", ".pdf", ".png", ".csv"};

Figure toFigure(const Chart& chart);

/// Adds the next of `figureExtensions` that `drawn` lacks, and returns false once there is none. Figures are drawn
/// on the window's thread, so this goes one file at a time.
bool drawNextFile(const std::vector<Chart>& charts, std::vector<DrawnFigure>& drawn);

}  // namespace sightline::study
