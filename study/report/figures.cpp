#include "study/report/figures.h"

#include <fmt/format.h>

#include <cmath>

#include "study/report/tables.h"

namespace sightline::study {
namespace {

NamedFigure measureFigure(const Design& design, int measure) {
    const bool choice = measure == choiceMeasure;
    const double lowest = choice ? 0 : 1;
    const double highest = choice ? 1 : scalePoints;
    // A point at the end of the scale must not be cut in half.
    const double margin = 0.04 * (highest - lowest);
    return {choice ? "figure-preference" : fmt::format("figure-scale{}", measure + 1),
            {.yLabel = choice ? "Share preferred" : fmt::format("Mean {}", design.scales[measure].name),
             .yMin = lowest - margin,
             .yMax = highest + margin}};
}

void addEstimate(Series& series, double x, const Estimate& y) {
    if (std::isnan(x) || std::isnan(y.value)) return;
    series.x.push_back(x);
    series.y.push_back(y.value);
    series.low.push_back(y.low);
    series.high.push_back(y.high);
}

NamedFigure byCondition(const Design& design, const Analysis& analysis, int measure) {
    NamedFigure named = measureFigure(design, measure);
    named.figure.title = fmt::format("Mean {}, with 95% intervals", measureName(design, measure));
    if (measure == choiceMeasure) {
        named = {"figure-scores", {.title = "Bradley–Terry scores, with 95% intervals", .yLabel = "Score (log-odds)"}};
    }
    const std::vector<Estimate>& scores = analysis.bradleyTerry.scores;
    for (int i = 0; i < std::ssize(design.conditions); ++i) {
        named.figure.categories.push_back(design.conditions[i].name);
        const Estimate score = scores.empty() ? Estimate() : scores[i];
        // The axis names the conditions, so a legend would only repeat it.
        Series& series = named.figure.series.emplace_back(Series{.style = Series::Style::Points, .color = i});
        addEstimate(series, i, measure == choiceMeasure ? score : analysis.conditions[i].of(measure).estimate);
    }
    return named;
}

NamedFigure againstMetric(const Study& study, const Analysis& analysis, int measure, Metric metric) {
    const Design& design = study.design;
    const bool psnr = metric == Metric::Psnr;
    NamedFigure named = measureFigure(design, measure);
    Figure& figure = named.figure;
    named.name += psnr ? "-psnr" : "-ssim";
    figure.title = fmt::format("Each clip's {} against {}", measureName(design, measure), psnr ? "PSNR" : "SSIM");
    figure.xLabel = psnr ? "PSNR (dB)" : "SSIM";
    for (int i = 0; i < std::ssize(design.conditions); ++i) {
        figure.series.push_back({.name = design.conditions[i].name, .style = Series::Style::Points, .color = i});
    }
    for (std::size_t i = 0; i < study.clips.size(); ++i) {
        addEstimate(figure.series[i % design.conditions.size()], metricOf(study.clips[i], metric),
                    analysis.clips[i].of(measure).estimate);
    }
    return named;
}

}  // namespace

std::vector<NamedFigure> figuresOf(const Study& study, const Analysis& analysis) {
    std::vector<NamedFigure> figures;
    const auto add = [&](NamedFigure named) {
        std::erase_if(named.figure.series, [](const Series& series) { return series.x.empty(); });
        if (named.figure.series.empty()) return;
        if (study.simulated) {
            named.figure.title = "SIMULATED · " + named.figure.title;
            named.figure.yLabel += ", simulated";
        }
        figures.push_back(std::move(named));
    };
    const std::vector<int> measures = measuresOf(study.design);
    for (const int measure : measures) add(byCondition(study.design, analysis, measure));
    for (const int measure : measures) {
        for (const Metric metric : {Metric::Psnr, Metric::Ssim}) add(againstMetric(study, analysis, measure, metric));
    }
    return figures;
}

}  // namespace sightline::study
