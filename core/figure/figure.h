#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/tables/csv_writer.h"

namespace sightline {

struct Series {
    enum class Style { Line, Dashed, Points, LineAndPoints, Bars };

    std::string name = {};
    /// For bars, 0, 1, … by `Figure::categories`. A NaN in `y` leaves a gap.
    std::vector<double> x = {};
    std::vector<double> y = {};
    Style style = Style::Line;
    /// An interval per point: a band around a line, and error bars otherwise.
    std::vector<double> low = {};
    std::vector<double> high = {};
    /// For `seriesColor`. Negative takes the series' own index.
    int color = -1;
    /// Thin, pale and left out of the legend, as one of many.
    bool faint = false;
    /// Written beside each point.
    std::vector<std::string> labels = {};
};

/// A dashed, named level across the plot, such as chance.
struct Guide {
    std::string name;
    double y;
};

struct HeatMap {
    std::vector<std::string> rows;
    std::vector<std::string> columns;
    /// Row by row, from the top.
    std::vector<double> values;
    std::string valueLabel;
};

/// All that a plot shows. The studio and the command line draw the same record.
struct Figure {
    std::string title = {};
    std::string xLabel = {};
    std::string yLabel = {};
    std::vector<Series> series = {};
    /// Names for x = 0, 1, …
    std::vector<std::string> categories = {};
    std::vector<Guide> guides = {};
    std::optional<HeatMap> heatMap = {};
    bool logX = false;
    bool logY = false;
    /// Swaps the axes, which suits bars with long names.
    bool sideways = false;
    /// Fixed ends of the y axis, or of a heat map's scale. Otherwise they follow the data.
    std::optional<double> yMin = {};
    std::optional<double> yMax = {};
};

/// All that it shows, as a table.
CsvWriter tableOf(const Figure& figure);

}  // namespace sightline
