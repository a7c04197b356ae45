#pragma once

#include "privacy/study/analysis/analysis.h"

namespace sightline::study {

/// What one of the figures shows. The layer above draws it.
struct Chart {
    struct Point {
        double x = 0;
        Estimate y;
    };
    struct Series {
        std::string name;
        std::vector<Point> points;
    };

    /// Names its files.
    std::string name;
    std::string title;
    std::string xLabel;
    std::string yLabel;
    /// If there are any, a point's x is an index into these.
    std::vector<std::string> categories;
    /// The ends of the scale, if it has them.
    std::optional<std::pair<double, double>> yRange;
    std::vector<Series> series;
};

/// Scores and mean ratings by condition, then each measure against PSNR and SSIM. None is empty.
std::vector<Chart> chartsOf(const Study& study, const Analysis& analysis);

}  // namespace sightline::study
