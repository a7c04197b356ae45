#include "core/figure/figure.h"

#include <cmath>

namespace sightline {

CsvWriter tableOf(const Figure& figure) {
    const auto named = [](const std::string& label, const char* fallback) { return label.empty() ? fallback : label; };
    if (const auto& map = figure.heatMap) {
        CsvWriter csv({named(figure.yLabel, "row"), named(figure.xLabel, "column"), named(map->valueLabel, "value")});
        for (std::size_t i = 0; i < map->values.size(); ++i) {
            const std::size_t width = map->columns.size();
            csv.text(map->rows[i / width]).text(map->columns[i % width]).number(map->values[i]).endRow();
        }
        return csv;
    }
    CsvWriter csv({"series", named(figure.xLabel, "x"), named(figure.yLabel, "y"), "low", "high", "label"});
    for (const Series& series : figure.series) {
        for (std::size_t i = 0; i < series.x.size(); ++i) {
            const auto optional = [&](const std::vector<double>& values) {
                return i < values.size() ? values[i] : NAN;
            };
            const double x = series.x[i];
            csv.text(series.name);
            if (x >= 0 && x < double(figure.categories.size()) && x == std::floor(x)) {
                csv.text(figure.categories[static_cast<std::size_t>(x)]);
            } else {
                csv.number(x);
            }
            csv.number(series.y[i]).number(optional(series.low)).number(optional(series.high));
            csv.text(i < series.labels.size() ? series.labels[i] : "").endRow();
        }
    }
    return csv;
}

}  // namespace sightline
