#include "privacy/study/report/charts.h"

#include <fmt/format.h>

#include <cmath>

#include "privacy/study/report/tables.h"

namespace sightline::study {
namespace {

Chart measureChart(const Design& design, int measure) {
    Chart chart;
    if (measure == choiceMeasure) {
        chart.name = "figure-preference";
        chart.yLabel = "Share preferred";
        chart.yRange = {0, 1};
    } else {
        chart.name = fmt::format("figure-scale{}", measure + 1);
        chart.yLabel = fmt::format("Mean {}", design.scales[measure].name);
        chart.yRange = {1, scalePoints};
    }
    return chart;
}

Chart byCondition(const Design& design, const Analysis& analysis, int measure) {
    Chart chart = measureChart(design, measure);
    chart.title = fmt::format("Mean {}, with 95% intervals", measureName(design, measure));
    if (measure == choiceMeasure) {
        chart = {"figure-scores", "Bradley–Terry scores, with 95% intervals", "", "Score (log-odds)", {}, {}, {}};
    }
    const std::vector<Estimate>& scores = analysis.bradleyTerry.scores;
    for (std::size_t i = 0; i < design.conditions.size(); ++i) {
        chart.categories.push_back(design.conditions[i].name);
        const Estimate score = scores.empty() ? Estimate() : scores[i];
        const Estimate y = measure == choiceMeasure ? score : analysis.conditions[i].of(measure).estimate;
        chart.series.push_back({design.conditions[i].name, {}});
        if (!std::isnan(y.value)) chart.series.back().points.push_back({static_cast<double>(i), y});
    }
    return chart;
}

Chart againstMetric(const Study& study, const Analysis& analysis, int measure, Metric metric) {
    const Design& design = study.design;
    const bool psnr = metric == Metric::Psnr;
    Chart chart = measureChart(design, measure);
    chart.name += psnr ? "-psnr" : "-ssim";
    chart.title = fmt::format("Each clip's {} against {}", measureName(design, measure), psnr ? "PSNR" : "SSIM");
    chart.xLabel = psnr ? "PSNR (dB)" : "SSIM";
    for (const Condition& condition : design.conditions) chart.series.push_back({condition.name, {}});
    for (std::size_t i = 0; i < study.clips.size(); ++i) {
        const Chart::Point point = {metricOf(study.clips[i], metric), analysis.clips[i].of(measure).estimate};
        if (std::isnan(point.x) || std::isnan(point.y.value)) continue;
        chart.series[i % design.conditions.size()].points.push_back(point);
    }
    return chart;
}

}  // namespace

std::vector<Chart> chartsOf(const Study& study, const Analysis& analysis) {
    std::vector<Chart> charts;
    const std::vector<int> measures = measuresOf(study.design);
    charts.reserve(3 * measures.size());
    for (const int measure : measures) charts.push_back(byCondition(study.design, analysis, measure));
    for (const int measure : measures) {
        for (const Metric metric : {Metric::Psnr, Metric::Ssim}) {
            charts.push_back(againstMetric(study, analysis, measure, metric));
        }
    }
    std::erase_if(charts, [](const Chart& chart) {
        return std::ranges::all_of(chart.series, [](const Chart::Series& series) { return series.points.empty(); });
    });
    if (study.simulated) {
        for (Chart& chart : charts) {
            chart.title = "SIMULATED · " + chart.title;
            chart.yLabel += ", simulated";
        }
    }
    return charts;
}

}  // namespace sightline::study
