#pragma once

#include "core/figure/figure.h"
#include "core/output/output_rule.h"
#include "privacy/sweep/sweep_result.h"

namespace sightline {

enum class QualityMeasure { Psnr, Ssim, Reach, Pointing };

/// A figure, and the row behind each point of each of its first series.
struct SweepFigure {
    Figure figure;
    std::vector<std::vector<SweepRow>> rows;
};

/// Re-identification against picture quality or the error of the hands, with the best frontier.
SweepFigure tradeoffFigure(const SweepResult& result, QualityMeasure measure);

// These show one mechanism, with and without compensation. The hands' error depends on the level alone, so by world
// and by view it gives way to PSNR.
SweepFigure qualityByLevelFigure(const SweepResult& result, const std::string& mechanism, QualityMeasure measure);
/// Means over the levels.
SweepFigure qualityByWorldFigure(const SweepResult& result, const std::string& mechanism, QualityMeasure measure);
/// Means over the levels and worlds.
SweepFigure qualityByViewFigure(const SweepResult& result, const std::string& mechanism, QualityMeasure measure);

/// Writes every figure of a sweep into `folder`, in all formats, and removes those of an earlier result.
void saveSweepFigures(const SweepResult& result, const std::filesystem::path& folder,
                      const OutputRule& rule = {"sweep"});

}  // namespace sightline
