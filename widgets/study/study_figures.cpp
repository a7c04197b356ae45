#include "widgets/study/study_figures.h"

namespace sightline::study {

Figure toFigure(const Chart& chart) {
    Figure figure = {.title = chart.title, .xLabel = chart.xLabel, .yLabel = chart.yLabel};
    figure.categories = chart.categories;
    if (chart.yRange) {
        // A point at the end of the scale must not be cut in half.
        const double margin = 0.04 * (chart.yRange->second - chart.yRange->first);
        figure.yMin = chart.yRange->first - margin;
        figure.yMax = chart.yRange->second + margin;
    }
    for (int index = 0; index < std::ssize(chart.series); ++index) {
        const Chart::Series& each = chart.series[index];
        if (each.points.empty()) continue;
        // Where the axis names the conditions, a legend would only repeat it.
        Series series = {.name = chart.categories.empty() ? each.name : "", .style = Series::Style::Points};
        series.color = index;
        for (const Chart::Point& point : each.points) {
            series.x.push_back(point.x);
            series.y.push_back(point.y.value);
            series.low.push_back(point.y.low);
            series.high.push_back(point.y.high);
        }
        figure.series.push_back(std::move(series));
    }
    return figure;
}

bool drawNextFile(const std::vector<Chart>& charts, std::vector<DrawnFigure>& drawn) {
    if (drawn.empty() || drawn.back().files.size() == figureExtensions.size()) {
        if (drawn.size() == charts.size()) return false;
        drawn.push_back({charts[drawn.size()].name, charts[drawn.size()].title, {}});
    }
    const char* extension = figureExtensions[drawn.back().files.size()];
    drawn.back().files[extension] = encodeFigure(toFigure(charts[drawn.size() - 1]), extension);
    return true;
}

}  // namespace sightline::study
