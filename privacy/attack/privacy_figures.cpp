#include "privacy/attack/privacy_figures.h"

#include <fmt/format.h>

#include "core/files/json.h"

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
        addRatePoint(series, {row["across"], row["across_low"], row["across_high"]});
        series.x.back() = row["head_offset_m"];
    }
    return figure;
}

}  // namespace

Figure ratesFigure(const std::vector<NamedOutcome>& outcomes, const AttackResult& shown) {
    const auto protocol = shown.across ? &AttackResult::across : &AttackResult::within;
    Figure figure{.title = shown.across ? "Recognised in another recording" : "Recognised within the same recording",
                  .yLabel = rateLabel,
                  .series = {{.name = "adaptive", .style = Series::Style::Bars},
                             {.name = "oblivious", .style = Series::Style::Bars}},
                  .sideways = true,
                  .yMin = 0,
                  .yMax = 1};
    for (const auto& [name, outcome] : outcomes) {
        if (!(outcome.adaptive.*protocol) || !(outcome.oblivious.*protocol)) continue;
        figure.categories.push_back(name);
        addRatePoint(figure.series[0], (outcome.adaptive.*protocol)->window);
        addRatePoint(figure.series[1], (outcome.oblivious.*protocol)->window);
    }
    if (shown.*protocol) figure.guides = {{"chance", (shown.*protocol)->chance}};
    return figure;
}

Figure confusionFigure(const AttackResult& result) {
    Figure figure{
        .title = "Who is taken for whom", .xLabel = "Named person", .yLabel = "True person", .yMin = 0, .yMax = 1};
    const ProtocolResult* headline = result.headline();
    if (headline == nullptr) return figure;
    figure.heatMap = {result.people, result.people, {}, "Share of windows"};
    for (const auto& row : headline->confusion.rowwise()) {
        const double total = row.sum();
        for (const int count : row) figure.heatMap->values.push_back(count / total);
    }
    return figure;
}

Figure importanceFigure(const AttackResult& result) {
    const ProtocolResult* headline = result.headline();
    if (headline == nullptr) return {.title = "What the attacker relies on"};
    if (headline->importance.empty()) return {.title = "This attacker does not rank features"};
    Figure figure{.title = "What the attacker relies on",
                  .yLabel = "Share of importance",
                  .series = {{.name = "importance", .style = Series::Style::Bars, .color = 2}},
                  .sideways = true};
    for (std::size_t i = 0; i < std::min<std::size_t>(8, headline->importance.size()); ++i) {
        figure.categories.push_back(headline->importance[i].first);
        figure.series[0].x.push_back(static_cast<double>(i));
        figure.series[0].y.push_back(headline->importance[i].second);
    }
    return figure;
}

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
