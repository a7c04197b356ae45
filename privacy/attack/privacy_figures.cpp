#include "privacy/attack/privacy_figures.h"

#include <fmt/format.h>

#include "core/files/json.h"
#include "core/statistics/statistics.h"

namespace sightline {
namespace {

constexpr const char* rateLabel = "Windows recognised";

void addRatePoint(Series& series, const Estimate& rate) {
    series.x.push_back(static_cast<double>(series.x.size()));
    series.y.push_back(rate.value);
    series.low.push_back(rate.low);
    series.high.push_back(rate.high);
}

/// A line for each of the experiments, solid for the adaptive attacker and dashed for the oblivious one.
Figure experimentsFigure(const Json& rows, const std::string& attacker, const std::vector<std::string>& experiments,
                         const std::string& protocol) {
    Figure figure{.title = fmt::format("The {} attacker, {} recordings", attacker, protocol),
                  .yLabel = rateLabel,
                  .yMin = 0,
                  .yMax = 1};
    for (int color = 0; color < std::ssize(experiments); ++color) {
        Series adaptive{
            .name = experiments[color] + ", adaptive", .style = Series::Style::LineAndPoints, .color = color};
        Series oblivious{.name = experiments[color] + ", oblivious", .style = Series::Style::Dashed, .color = color};
        for (const Json& row : rows) {
            if (row["attacker"] != attacker || row[protocol].is_null()) continue;
            if (row["experiment"] == "none") figure.guides = {{"chance", row["chance"]}, {"no defence", row[protocol]}};
            if (row["experiment"] != experiments[color]) continue;
            figure.xLabel = row["varied"];
            adaptive.x.push_back(row["value"]);
            adaptive.y.push_back(row[protocol]);
            oblivious.y.push_back(row["oblivious_" + protocol]);
        }
        oblivious.x = adaptive.x;
        figure.series.insert(figure.series.end(), {adaptive, oblivious});
    }
    figure.logX = figure.xLabel == "epsilon";
    return figure;
}

/// Epsilons of different mechanisms are not comparable, but their costs are.
Figure costFigure(const Json& rows, const std::string& attacker) {
    Figure figure{.title = fmt::format("The adaptive {} attacker, across recordings", attacker),
                  .xLabel = "Mean head offset (m)",
                  .yLabel = rateLabel,
                  .logX = true,
                  .yMin = 0};
    for (const Json& row : rows) {
        if (row["attacker"] != attacker || row["across"].is_null() || row["head_offset_m"].is_null()) continue;
        if (row["experiment"] == "none") figure.guides = {{"chance", row["chance"]}, {"no defence", row["across"]}};
        if (row["experiment"] == "none" || row["varied"] == "weight") continue;
        if (figure.series.empty() || row["experiment"] != figure.series.back().name) {
            figure.series.push_back({.name = row["experiment"], .style = Series::Style::LineAndPoints});
        }
        Series& series = figure.series.back();
        addRatePoint(series, {.value = row["across"], .low = row["across_low"], .high = row["across_high"]});
        series.x.back() = row["head_offset_m"];
    }
    return figure;
}

}  // namespace

std::vector<std::pair<std::string, Figure>> reproductionFigures(const Json& rows, const std::string& attacker) {
    std::vector<std::pair<std::string, Figure>> figures{{attacker + "-cost", costFigure(rows, attacker)}};
    for (const char* protocol : {"within", "across"}) {
        const auto add = [&](const char* name, const std::vector<std::string>& experiments) {
            figures.emplace_back(fmt::format("{}-{}-{}", attacker, protocol, name),
                                 experimentsFigure(rows, attacker, experiments, protocol));
        };
        add("epsilon", {"ar", "metaguard"});
        add("orientations", {"ar", "ar with orientations"});
        add("weight", {"ar by weight"});
    }
    std::erase_if(figures, [](const auto& named) { return named.second.guides.empty(); });
    return figures;
}

}  // namespace sightline
