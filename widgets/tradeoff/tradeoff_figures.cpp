#include "widgets/tradeoff/tradeoff_figures.h"

#include <QRegularExpression>
#include <set>

#include "core/output/output_folder.h"
#include "privacy/disturb/mechanism.h"
#include "widgets/common/figure_export.h"

namespace sightline {
namespace {

bool isOfHands(QualityMeasure measure) {
    return measure == QualityMeasure::Reach || measure == QualityMeasure::Pointing;
}

/// NaN where a row has none.
double valueOf(const SweepRow& row, QualityMeasure measure, bool compensated = true) {
    const MeanQuality& picture = compensated ? row.compensated : row.disturbed;
    return std::array{picture.psnr, picture.ssim, 100 * row.hands.reach.value_or(NAN),
                      row.hands.pointingDeg.value_or(NAN)}
        .at(static_cast<std::size_t>(measure));
}

std::string labelOf(QualityMeasure measure) {
    return std::array{"PSNR (dB)", "SSIM", "Reach error (cm)", "Pointing error (°)"}.at(
        static_cast<std::size_t>(measure));
}

std::vector<SweepRow> pointsOf(const SweepResult& result, QualityMeasure measure) {
    std::vector<SweepRow> points = meansOverWorlds(result.rows);
    std::erase_if(points, [&](const SweepRow& point) { return std::isnan(valueOf(point, measure)); });
    return points;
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
    if (isOfHands(measure)) measure = QualityMeasure::Psnr;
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
            series.y[index] += (valueOf(row, measure, view == 1) - series.y[index]) / counts[index];
        }
    }
    return {figure, {}};
}

}  // namespace

SweepFigure tradeoffFigure(const SweepResult& result, QualityMeasure measure) {
    SweepFigure shown{
        {.title = titled(
             result, isOfHands(measure) ? "Privacy against the error of the hands" : "Privacy against picture quality"),
         .xLabel = labelOf(measure) + (isOfHands(measure) ? "" : "; pale: uncompensated"),
         .yLabel = fmt::format("{} re-identified {} recordings", result.wholeRecordings ? "People" : "Seconds",
                               result.acrossRecordings ? "across" : "within"),
         .guides = {{"chance", result.chance}, {"no defence", result.rawRate}},
         .yMin = 0},
        {}};
    const std::vector<SweepRow> points = pointsOf(result, measure);
    // Ours keep their colours whichever of them are shown, and the user's own follow.
    std::vector<std::string> names;
    for (const MechanismKind& kind : mechanisms()) names.push_back(kind.name);
    for (const SweepRow& point : points) {
        if (std::ranges::count(names, point.mechanism) == 0) names.push_back(point.mechanism);
    }
    for (std::size_t kind = 0; kind < names.size(); ++kind) {
        const std::string& name = names[kind];
        const std::vector<SweepRow> own = rowsOf(points, name);
        if (own.empty()) continue;
        for (const bool compensated : {true, false}) {
            if (!compensated && isOfHands(measure)) continue;
            Series series{.name = compensated ? name : name + " without compensation",
                          .style = Series::Style::LineAndPoints,
                          .color = static_cast<int>(kind),
                          .faint = !compensated};
            for (const SweepRow& point : own) {
                series.x.push_back(valueOf(point, measure, compensated));
                series.y.push_back(point.reidentification.value);
                if (!compensated) continue;
                series.labels.push_back(fmt::format("{:g}", point.level));
                series.low.push_back(point.reidentification.low);
                series.high.push_back(point.reidentification.high);
            }
            shown.figure.series.push_back(series);
            shown.rows.push_back(own);
        }
    }
    Series frontier{.name = "best frontier", .style = Series::Style::Dashed, .color = static_cast<int>(names.size())};
    const auto merit = [&](const SweepRow& row) { return valueOf(row, measure) * (isOfHands(measure) ? -1 : 1); };
    for (const std::size_t index : bestFrontier(points, merit)) {
        frontier.x.push_back(valueOf(points[index], measure));
        frontier.y.push_back(points[index].reidentification.value);
    }
    shown.figure.series.push_back(frontier);
    return shown;
}

SweepFigure qualityByLevelFigure(const SweepResult& result, const std::string& mechanism, QualityMeasure measure) {
    const auto kind = std::ranges::find(mechanisms(), mechanism, &MechanismKind::name);
    const std::string level = kind == mechanisms().end() ? "level" : kind->settingKeys.front();
    const std::vector<SweepRow> points = rowsOf(pointsOf(result, measure), mechanism);
    Figure figure = pairFigure(titled(result, mechanism + " by " + level), measure, Series::Style::LineAndPoints);
    figure.xLabel = level;
    figure.logX = true;
    for (const SweepRow& point : points) {
        for (Series& series : figure.series) series.x.push_back(point.level);
        figure.series[0].y.push_back(valueOf(point, measure, false));
        figure.series[1].y.push_back(valueOf(point, measure));
    }
    if (isOfHands(measure)) {
        figure.series.resize(1);
        figure.series[0].name.clear();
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

void saveSweepFigures(const SweepResult& result, const std::filesystem::path& folder, const OutputRule& rule) {
    OutputFolder output(folder, rule);
    const auto save = [&](const SweepFigure& shown, const std::string& name) {
        if (!shown.figure.series.front().x.empty()) saveFigureInAllFormats(shown.figure, output.draft() / name);
    };
    save(tradeoffFigure(result, QualityMeasure::Psnr), "tradeoff-psnr");
    save(tradeoffFigure(result, QualityMeasure::Ssim), "tradeoff-ssim");
    save(tradeoffFigure(result, QualityMeasure::Reach), "tradeoff-reach");
    save(tradeoffFigure(result, QualityMeasure::Pointing), "tradeoff-pointing");
    std::set<std::string> names;
    for (const SweepRow& row : result.rows) names.insert(row.mechanism);
    const bool viewsVary =
        std::ranges::any_of(result.rows, [](const SweepRow& row) { return row.renderedFovDeg.has_value(); });
    for (const std::string& name : names) {
        // The user's own defence may be named by a path.
        const std::string stem =
            QString::fromStdString(name).replace(QRegularExpression("[^\\w-]+"), "_").right(80).toStdString();
        save(qualityByLevelFigure(result, name, QualityMeasure::Psnr), stem + "-by-level");
        save(qualityByWorldFigure(result, name, QualityMeasure::Psnr), stem + "-by-world");
        if (viewsVary) save(qualityByViewFigure(result, name, QualityMeasure::Psnr), stem + "-by-view");
    }
    output.commit();
}

}  // namespace sightline
