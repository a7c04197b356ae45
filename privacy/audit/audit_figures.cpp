#include "privacy/audit/audit_report.h"

namespace sightline {
namespace {

constexpr const char* namedLabel = "Recordings named";

Figure rateBars(const std::string& title, int color) {
    return {.title = title,
            .yLabel = namedLabel,
            .series = {{.name = "named", .style = Series::Style::Bars, .color = color}},
            .sideways = true,
            .yMin = 0,
            .yMax = 1};
}

void addBar(Figure& figure, const std::string& name, const Estimate& rate, double chance) {
    Series& series = figure.series[0];
    series.x.push_back(static_cast<double>(figure.categories.size()));
    series.y.push_back(rate.value);
    series.low.push_back(rate.low);
    series.high.push_back(rate.high);
    figure.categories.push_back(name);
    figure.guides = {{"chance", chance}};
}

}  // namespace

Figure defencesFigure(const std::vector<NamedAudit>& audits) {
    Figure figure = rateBars("Each defence against its strongest attacker", 0);
    for (const auto& [name, result] : audits) addBar(figure, name, result.strongest().rate, result.chance);
    return figure;
}

Figure attackersFigure(const AuditResult& result) {
    Figure figure = rateBars("Every attacker", 2);
    for (const AttackerResult& each : result.attackers) addBar(figure, each.name, each.rate, result.chance);
    return figure;
}

Figure rocFigure(const std::vector<NamedAudit>& audits) {
    Figure figure{.xLabel = "Wrong claims accepted", .yLabel = "Right claims accepted", .yMin = 0, .yMax = 1};
    for (const auto& [name, result] : audits) {
        Series& series = figure.series.emplace_back(Series{.name = name});
        for (const auto& [wrong, right] : result.strongest().roc) {
            series.x.push_back(wrong);
            series.y.push_back(right);
        }
    }
    figure.series.push_back(
        {.name = "chance", .x = {0, 1}, .y = {0, 1}, .style = Series::Style::Dashed, .faint = true});
    return figure;
}

Figure secondsWatchedFigure(const std::vector<NamedAudit>& audits) {
    Figure figure{.xLabel = "Seconds watched", .yLabel = namedLabel, .logX = true, .yMin = 0, .yMax = 1};
    for (const auto& [name, result] : audits) {
        Series& series = figure.series.emplace_back(Series{.name = name, .style = Series::Style::LineAndPoints});
        // Early on, an attacker with short windows may be the only one who can answer.
        for (std::size_t step = 0; step < secondsWatched.size(); ++step) {
            double best = unknown;
            for (const AttackerResult& each : result.attackers) best = std::fmax(best, each.bySecondsWatched[step]);
            if (std::isnan(best)) continue;
            series.x.push_back(secondsWatched[step]);
            series.y.push_back(best);
        }
        figure.guides = {{"chance", result.chance}};
    }
    return figure;
}

Figure confusionFigure(const AuditResult& result) {
    constexpr std::ptrdiff_t mostShown = 60;
    const std::ptrdiff_t shown = std::min(std::ssize(result.people), mostShown);
    Eigen::ArrayXXd counts = Eigen::ArrayXXd::Zero(shown, shown);
    Eigen::ArrayXd tests = Eigen::ArrayXd::Zero(shown);
    for (const auto& [truth, named] : result.strongest().answers) {
        if (truth < shown) ++tests[truth];
        if (truth < shown && named < shown) ++counts(truth, named);
    }
    const Eigen::ArrayXXd shares = (counts.colwise() / tests.max(1)).transpose();
    const std::vector<std::string> names(result.people.begin(), result.people.begin() + shown);
    return {.xLabel = "Named person",
            .yLabel = "True person",
            .heatMap = HeatMap{names, names, {shares.data(), shares.data() + shares.size()}, "Share of recordings"},
            .yMin = 0,
            .yMax = 1};
}

}  // namespace sightline
