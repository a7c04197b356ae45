#include "widgets/tradeoff/tradeoff_figures.h"

#include <set>

#include "privacy/disturb/mechanism.h"
#include "widgets/common/figure_export.h"

namespace sightline {
namespace {

double MeanQuality::*memberOf(QualityMeasure measure) {
    return measure == QualityMeasure::Psnr ? &MeanQuality::psnr : &MeanQuality::ssim;
}

std::string labelOf(QualityMeasure measure) {
    return measure == QualityMeasure::Psnr ? "PSNR (dB)" : "SSIM";
}

std::string titled(const SweepResult& result, const std::string& title) {
    return result.synthetic ? title + " (synthetic people)" : title;
}

std::vector<SweepRow> rowsOf(std::vector<SweepRow> rows, const std::string& mechanism) {
    std::erase_if(rows, [&](const SweepRow& row) { return row.mechanism != mechanism; });
    std::ranges::stable_sort(rows, {}, &SweepRow::level);
    return rows;
}

/// The two series that every figure of one mechanism has.
Figure pairFigure(const std::string& title, QualityMeasure measure, Series::Style style) {
    return {.title = title,
            .yLabel = labelOf(measure),
            .series = {{.name = "Disturbed", .style = style, .color = 1},
                       {.name = "Compensated", .style = style, .color = 2}}};
}

/// A pair of bars for each name that `categoryOf` gives a row; an empty name leaves the row out.
template <typename CategoryOf>
SweepFigure barsOf(const std::vector<SweepRow>& rows, const std::string& title, QualityMeasure measure,
                   CategoryOf categoryOf) {
    Figure figure = pairFigure(title, measure, Series::Style::Bars);
    std::vector<int> counts;
    for (const SweepRow& row : rows) {
        const std::string category = categoryOf(row);
        if (category.empty()) continue;
        const std::size_t index = std::ranges::find(figure.categories, category) - figure.categories.begin();
        if (index == counts.size()) {
            figure.categories.push_back(category);
            counts.push_back(0);
        }
        ++counts[index];
        for (int view = 0; view < 2; ++view) {
            Series& series = figure.series[view];
            series.x.resize(counts.size(), static_cast<double>(index));
            series.y.resize(counts.size());
            series.y[index] +=
                ((view == 0 ? row.disturbed : row.compensated).*memberOf(measure) - series.y[index]) / counts[index];
        }
    }
    return {figure, {}};
}

}  // namespace

SweepFigure tradeoffFigure(const SweepResult& result, QualityMeasure measure) {
    SweepFigure shown{
        {.title = titled(result, "Privacy against picture quality"),
         .xLabel = labelOf(measure) + "; pale: uncompensated",
         .yLabel = result.acrossRecordings ? "Re-identified across recordings" : "Re-identified within recordings",
         .guides = {{"chance", result.chance}, {"no defence", result.rawRate}},
         .yMin = 0},
        {}};
    const std::vector<SweepRow> points = meansOverWorlds(result.rows);
    for (std::size_t kind = 0; kind < mechanisms().size(); ++kind) {
        const std::string& name = mechanisms()[kind].name;
        const std::vector<SweepRow> own = rowsOf(points, name);
        if (own.empty()) continue;
        for (const bool compensated : {true, false}) {
            Series series{.name = compensated ? name : name + " without compensation",
                          .style = Series::Style::LineAndPoints,
                          .color = static_cast<int>(kind),
                          .faint = !compensated};
            for (const SweepRow& point : own) {
                series.x.push_back((compensated ? point.compensated : point.disturbed).*memberOf(measure));
                series.y.push_back(point.reidentification.value);
                if (!compensated) continue;
                series.low.push_back(point.reidentification.low);
                series.high.push_back(point.reidentification.high);
            }
            shown.figure.series.push_back(series);
            shown.rows.push_back(own);
        }
    }
    Series frontier{
        .name = "best frontier", .style = Series::Style::Dashed, .color = static_cast<int>(mechanisms().size())};
    for (const std::size_t index : bestFrontier(points, memberOf(measure))) {
        frontier.x.push_back(points[index].compensated.*memberOf(measure));
        frontier.y.push_back(points[index].reidentification.value);
    }
    shown.figure.series.push_back(frontier);
    return shown;
}

SweepFigure qualityByLevelFigure(const SweepResult& result, const std::string& mechanism, QualityMeasure measure) {
    const std::string& level = mechanismNamed(mechanism).settingKeys.front();
    const std::vector<SweepRow> points = rowsOf(meansOverWorlds(result.rows), mechanism);
    Figure figure = pairFigure(titled(result, mechanism + " by " + level), measure, Series::Style::LineAndPoints);
    figure.xLabel = level;
    figure.logX = true;
    for (const SweepRow& point : points) {
        for (Series& series : figure.series) series.x.push_back(point.level);
        figure.series[0].y.push_back(point.disturbed.*memberOf(measure));
        figure.series[1].y.push_back(point.compensated.*memberOf(measure));
    }
    return {figure, {points, points}};
}

SweepFigure qualityByWorldFigure(const SweepResult& result, const std::string& mechanism, QualityMeasure measure) {
    return barsOf(rowsOf(result.rows, mechanism), titled(result, mechanism + " by world"), measure,
                  [](const SweepRow& row) {
                      return row.renderedFovDeg ? "" : std::filesystem::path(row.world).filename().string();
                  });
}

SweepFigure qualityByViewFigure(const SweepResult& result, const std::string& mechanism, QualityMeasure measure) {
    return barsOf(
        rowsOf(result.rows, mechanism), titled(result, mechanism + " by rendered view"), measure,
        [](const SweepRow& row) { return row.renderedFovDeg ? fmt::format("{}°", *row.renderedFovDeg) : "automatic"; });
}

void saveSweepFigures(const SweepResult& result, const std::filesystem::path& folder) {
    saveFigureInAllFormats(tradeoffFigure(result, QualityMeasure::Psnr).figure, folder / "tradeoff-psnr");
    saveFigureInAllFormats(tradeoffFigure(result, QualityMeasure::Ssim).figure, folder / "tradeoff-ssim");
    std::set<std::string> names;
    for (const SweepRow& row : result.rows) names.insert(row.mechanism);
    const bool viewsVary =
        std::ranges::any_of(result.rows, [](const SweepRow& row) { return row.renderedFovDeg.has_value(); });
    for (const std::string& name : names) {
        saveFigureInAllFormats(qualityByLevelFigure(result, name, QualityMeasure::Psnr).figure,
                               folder / (name + "-by-level"));
        saveFigureInAllFormats(qualityByWorldFigure(result, name, QualityMeasure::Psnr).figure,
                               folder / (name + "-by-world"));
        if (viewsVary)
            saveFigureInAllFormats(qualityByViewFigure(result, name, QualityMeasure::Psnr).figure,
                                   folder / (name + "-by-view"));
    }
}

}  // namespace sightline
