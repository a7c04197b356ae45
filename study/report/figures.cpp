#include "study/report/figures.h"

#include <fmt/format.h>

#include <QString>
#include <cmath>

#include "study/report/tables.h"

namespace sightline::study {
namespace {

/// More names than this do not fit under an axis, more colours cannot be told apart, and more rows would overlap.
constexpr std::size_t mostColumns = 5;
constexpr std::size_t mostColours = 8;
constexpr std::size_t mostRows = 16;

void setRange(Figure& figure, double lowest, double highest) {
    // A point at the end of the scale must not be cut in half.
    const double margin = 0.04 * (highest - lowest);
    figure.yMin = lowest - margin;
    figure.yMax = highest + margin;
}

NamedFigure measureFigure(const Measure& measure) {
    NamedFigure named = {
        "figure-" + measure.key,
        {.yLabel = measure.kind == Measure::Kind::Choice ? "Share preferred" : "Mean " + measure.name}};
    if (std::isfinite(measure.highest)) setRange(named.figure, measure.lowest, measure.highest);
    return named;
}

void addEstimate(Series& series, double x, const Estimate& y) {
    if (std::isnan(x) || std::isnan(y.value)) return;
    series.x.push_back(x);
    series.y.push_back(y.value);
    series.low.push_back(y.low);
    series.high.push_back(y.high);
}

std::string shortened(const std::string& name) {
    constexpr int longest = 36;
    const QString text = QString::fromStdString(name);
    return text.size() <= longest ? name : (text.left(longest / 2) + "…" + text.right(longest / 2 - 1)).toStdString();
}

/// One estimate for each condition. Many conditions take several figures, with one range.
void addByCondition(std::vector<NamedFigure>& figures, NamedFigure empty, const Design& design,
                    const std::vector<Estimate>& estimates) {
    const std::size_t count = estimates.size();
    const std::size_t parts = (count + mostRows - 1) / mostRows;
    empty.figure.sideways = count > mostColumns;
    if (parts > 1 && !empty.figure.yMin) {
        double lowest = unknown;
        double highest = unknown;
        for (const Estimate& each : estimates) {
            lowest = std::fmin(lowest, std::fmin(each.low, each.value));
            highest = std::fmax(highest, std::fmax(each.high, each.value));
        }
        if (lowest < highest) setRange(empty.figure, lowest, highest);
    }
    for (std::size_t part = 0; part < parts; ++part) {
        NamedFigure& named = figures.emplace_back(empty);
        if (part > 0) named.name += fmt::format("-{}", part + 1);
        if (parts > 1) named.figure.title += fmt::format(" ({} of {})", part + 1, parts);
        for (std::size_t i = count * part / parts; i < count * (part + 1) / parts; ++i) {
            // The axis names the conditions, so a legend would only repeat it.
            Series series = {.style = Series::Style::Points, .color = count > mostColours ? 0 : static_cast<int>(i)};
            addEstimate(series, static_cast<double>(named.figure.categories.size()), estimates[i]);
            named.figure.series.push_back(series);
            named.figure.categories.push_back(shortened(design.conditions[i].name));
        }
    }
}

void addMeasure(std::vector<NamedFigure>& figures, const Design& design, const Analysis& analysis, int measure) {
    if (measure == choiceMeasure) {
        return addByCondition(
            figures,
            {"figure-scores", {.title = "Bradley–Terry scores, with 95% intervals", .yLabel = "Score (log-odds)"}},
            design, analysis.bradleyTerry.scores);
    }
    NamedFigure named = measureFigure(measureAt(design, measure));
    named.figure.title = named.figure.yLabel + ", with 95% intervals";
    std::vector<Estimate> means;
    means.reserve(analysis.conditions.size());
    for (const Summary& each : analysis.conditions) means.push_back(each.of(measure).estimate);
    addByCondition(figures, named, design, means);
}

NamedFigure againstMetric(const Study& study, const Analysis& analysis, int measure, Metric metric) {
    const Design& design = study.design;
    NamedFigure named = measureFigure(measureAt(design, measure));
    Figure& figure = named.figure;
    named.name += "-" + QString(metricName(metric)).toLower().toStdString();
    figure.title = fmt::format("Each clip's {} against {}", measureName(design, measure), metricName(metric));
    figure.xLabel = std::array{"PSNR (dB)", "SSIM", "Share of the hazard that was covered"}[static_cast<int>(metric)];
    const bool coloured = design.conditions.size() <= mostColours;
    for (int i = 0; i < (coloured ? std::ssize(design.conditions) : 1); ++i) {
        figure.series.push_back(
            {.name = coloured ? shortened(design.conditions[i].name) : "", .style = Series::Style::Points, .color = i});
    }
    constexpr std::size_t mostErrorBars = 40;
    for (std::size_t i = 0; i < study.clips.size(); ++i) {
        const Estimate& mean = analysis.clips[i].of(measure).estimate;
        addEstimate(figure.series[coloured ? i % design.conditions.size() : 0], metricOf(study.clips[i], metric),
                    study.clips.size() > mostErrorBars ? Estimate{mean.value} : mean);
    }
    return named;
}

/// The share of people who notice each level, which is what a maker chooses a level by.
NamedFigure thresholdFigure(const Design& design, const Thresholds& thresholds) {
    Series noticed = {.x = thresholds.own, .style = Series::Style::LineAndPoints};
    std::ranges::sort(noticed.x);
    if (strengthOf(2, design) < 0) std::ranges::reverse(noticed.x);
    for (std::size_t i = 1; i <= noticed.x.size(); ++i)
        noticed.y.push_back(static_cast<double>(i) / static_cast<double>(noticed.x.size()));
    NamedFigure named = {"figure-thresholds",
                         {.title = "Who notices each level",
                          .xLabel = levelName(design),
                          .yLabel = "Share of people past their threshold",
                          .series = {noticed},
                          .logX = true}};
    setRange(named.figure, 0, 1);
    return named;
}

}  // namespace

std::vector<NamedFigure> figuresOf(const Study& study, const Analysis& analysis) {
    const Design& design = study.design;
    std::vector<NamedFigure> figures;
    if (!analysis.thresholds.own.empty()) figures.push_back(thresholdFigure(design, analysis.thresholds));
    std::vector<Estimate> dPrimes;
    dPrimes.reserve(analysis.sensitivities.size());
    for (const Sensitivity& each : analysis.sensitivities) dPrimes.push_back(each.dPrime);
    addByCondition(figures,
                   {"figure-d-prime", {.title = "Sensitivity to the hazard, with 95% intervals", .yLabel = "d′"}},
                   design, dPrimes);
    const std::vector<int> measures = measuresOf(design);
    for (const int measure : measures) addMeasure(figures, design, analysis, measure);
    for (const int measure : measures) {
        for (const Metric metric : metricsOf(design))
            figures.push_back(againstMetric(study, analysis, measure, metric));
    }
    for (NamedFigure& named : figures) {
        std::erase_if(named.figure.series, [](const Series& series) { return series.x.empty(); });
        if (!study.simulated) continue;
        named.figure.title = "SIMULATED · " + named.figure.title;
        named.figure.yLabel += ", simulated";
    }
    std::erase_if(figures, [](const NamedFigure& named) { return named.figure.series.empty(); });
    return figures;
}

Figure powerFigure(const Power& power, const Design& design, double target) {
    Series any = {.name = "At least one difference"};
    Series all = {.name = design.method == Method::Staircase ? "A precise threshold" : "Every difference"};
    const int widest =
        std::max(2 * power.neededForAll.value_or(power.curve.back().participants), power.planned.participants);
    for (const PowerPoint& point : power.curve) {
        if (point.participants > widest) break;
        any.x.push_back(point.participants);
        any.y.push_back(point.any);
        all.y.push_back(point.all);
    }
    all.x = any.x;
    Figure figure = {.title = "Power, by simulation",
                     .xLabel = "Participants",
                     .yLabel = "Share of studies that succeed",
                     .series = {all},
                     .guides = {{"Wanted", target}}};
    if (any.y != all.y) figure.series.push_back(any);
    setRange(figure, 0, 1);
    return figure;
}

}  // namespace sightline::study
