#pragma once

#include "core/figure/figure.h"
#include "privacy/sweep/sweep_result.h"

namespace sightline {

enum class QualityMeasure { Psnr, Ssim };

/// A figure, and the row behind each point of each of its first series.
struct SweepFigure {
    Figure figure;
    std::vector<std::vector<SweepRow>> rows;
};

/// Re-identification against picture quality, with the best frontier.
SweepFigure tradeoffFigure(const SweepResult& result, QualityMeasure measure);

// These show one mechanism, with and without compensation.
SweepFigure qualityByLevelFigure(const SweepResult& result, const std::string& mechanism, QualityMeasure measure);
/// Means over the levels.
SweepFigure qualityByWorldFigure(const SweepResult& result, const std::string& mechanism, QualityMeasure measure);
/// Means over the levels and worlds.
SweepFigure qualityByViewFigure(const SweepResult& result, const std::string& mechanism, QualityMeasure measure);

/// Writes every figure of a sweep into `folder`, in all formats.
void saveSweepFigures(const SweepResult& result, const std::filesystem::path& folder);

}  // namespace sightline
