#pragma once

#include "core/figure/figure.h"

class QCPAbstractPlottable;
class QCustomPlot;
class QFont;

namespace sightline {

/// Replaces all that `plot` shows, and returns what stands for each series.
std::vector<QCPAbstractPlottable*> drawFigure(QCustomPlot& plot, const Figure& figure, bool dark, const QFont& font);

/// Brings all the data into view.
void fitAxes(QCustomPlot& plot, const Figure& figure);

/// Beyond this many points a line is drawn thin and hard-edged, which Qt does a hundred times faster.
inline constexpr std::size_t denseSeries = 1500;

}  // namespace sightline
