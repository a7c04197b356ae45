#include "privacy/compensate/edge_forecast.h"

#include <algorithm>
#include <array>
#include <opencv2/core/utility.hpp>

namespace sightline {
namespace {

/// In cells beyond the edge.
constexpr std::array ringDistances{0.5F, 1.5F, 3.0F, 5.0F, 8.0F, 12.0F, 18.0F, 27.0F, 40.0F, 64.0F};

// Lengths are shares of the distance that is forecast.
constexpr float trialLength = 0.3F;
constexpr float edgeBlur = 0.06F;
constexpr float judgingReach = 5;
constexpr float leastJudgingCells = 2.5F;
/// A squared colour distance that no way is credited for beating.
constexpr float noiseError = 12;

struct Slope {
    float rise;
    float trust;
};
constexpr std::array<Slope, 5> slopes{{{-1, 0.67F}, {-0.4F, 0.93F}, {0, 1}, {0.4F, 0.93F}, {1, 0.67F}}};

struct WideMean {
    float reach;
    float trust;
};
constexpr std::array<WideMean, 2> wideMeans{{{2.5F, 0.6F}, {4.8F, 2}}};
constexpr float thicknessPerReach = 0.2F;

template <int Rows>
using Line = Eigen::Array<float, Rows, Eigen::Dynamic>;

template <int Rows>
Line<Rows> meanAround(const Line<Rows>& values, float reach) {
    const int radius = cvRound(reach);
    const auto count = static_cast<int>(values.cols());
    if (radius == 0) return values;
    Line<Rows> sums(Rows, count + 1);
    sums.col(0) = 0;
    for (int i = 0; i < count; ++i) sums.col(i + 1) = sums.col(i) + values.col(i);
    Line<Rows> means(Rows, count);
    for (int i = 0; i < count; ++i) {
        const int first = std::max(0, i - radius);
        const int end = std::min(count, i + radius + 1);
        means.col(i) = (sums.col(end) - sums.col(first)) * (1 / static_cast<float>(end - first));
    }
    return means;
}

template <int Rows>
Line<Rows> shifted(const Line<Rows>& values, float cells) {
    const auto count = static_cast<int>(values.cols());
    const int shift = cvRound(cells);
    Line<Rows> result(Rows, count);
    for (int i = 0; i < count; ++i) result.col(i) = values.col(std::clamp(i - shift, 0, count - 1));
    return result;
}

}  // namespace

int EdgeForecast::cellSideFor(cv::Size picture) {
    constexpr double cellsAcross = 256;
    return std::max(1, cvRound(std::max(picture.width, picture.height) / cellsAcross));
}

EdgeForecast::EdgeForecast(const cv::Mat4b& picture, cv::Point inwards)
    : picture_(picture),
      inwards_(inwards),
      length_(inwards.x != 0 ? picture.rows : picture.cols),
      depth_(inwards.x != 0 ? picture.cols : picture.rows),
      cellSide_(cellSideFor(picture.size())) {}

Eigen::Array4f EdgeForecast::pixel(int along, int inside) const {
    along = std::min(along, length_ - 1);
    inside = std::min(inside, depth_ - 1);
    if (inwards_.x + inwards_.y < 0) inside = depth_ - 1 - inside;
    const cv::Vec4b& color = inwards_.x != 0 ? picture_(along, inside) : picture_(inside, along);
    return {float(color[0]), float(color[1]), float(color[2]), float(color[3])};
}

EdgeForecast::Profile EdgeForecast::strip(int first, float thickness) {
    const int end = first + std::max(1, cvRound(thickness));
    if (sums_.empty()) sums_.emplace_back(Profile::Zero(4, cv::divUp(length_, cellSide_)));
    const int near = cellSide_ / 4;
    const int far = 3 * cellSide_ / 4;
    while (std::ssize(sums_) <= end) {
        const int inside = static_cast<int>(sums_.size() - 1) * cellSide_;
        Profile sum = sums_.back();
        for (int cell = 0; cell < sum.cols(); ++cell) {
            const int along = cell * cellSide_;
            sum.col(cell) += (pixel(along + near, inside + near) + pixel(along + far, inside + far)) / 2;
        }
        sums_.push_back(std::move(sum));
    }
    return (sums_[end] - sums_[first]) / static_cast<float>(end - first);
}

EdgeForecast::Profile EdgeForecast::forecast(float cells) {
    const int trial = std::max(1, cvRound(trialLength * cells));
    const Profile edge = meanAround(strip(0, edgeBlur * cells), edgeBlur * cells);
    Profile sum = Profile::Zero(4, edge.cols());
    Line<1> total = Line<1>::Zero(edge.cols());
    const auto consider = [&](const Profile& guess, const Profile& guessOfEdge, float trust, float drift) {
        const Line<1> error = (guessOfEdge - edge).square().colwise().sum();
        const Line<1> nearby = meanAround(shifted(error, drift), judgingReach * cells + leastJudgingCells);
        const Line<1> weight = trust / (nearby.max(0) + noiseError).square();
        sum += guess.rowwise() * weight;
        total += weight;
    };
    const Profile before = meanAround(strip(trial, edgeBlur * cells), edgeBlur * cells);
    for (const Slope& slope : slopes) {
        consider(shifted(edge, slope.rise * cells), shifted(before, slope.rise * trial), slope.trust,
                 slope.rise * cells / 2);
    }
    for (const WideMean& wide : wideMeans) {
        const auto from = [&](int first, float distance) {
            const float reach = wide.reach * distance;
            return meanAround(meanAround(strip(first, thicknessPerReach * reach), reach), reach / 2);
        };
        consider(from(0, cells), from(trial, trial), wide.trust, 0);
    }
    return sum.rowwise() / total;
}

Eigen::Array4f EdgeForecast::at(float along, float beyond) {
    const float cells = std::min(beyond / cellSide_, ringDistances.back());
    std::size_t ring = 0;
    while (ringDistances[ring] < cells) ++ring;
    // Forecasts count from the middle of the last line of cells.
    while (rings_.size() <= ring) rings_.push_back(forecast(ringDistances[rings_.size()] + 0.5F));

    const auto last = static_cast<int>(rings_[0].cols()) - 1;
    const float place = std::clamp<float>((along + 0.5F) / cellSide_ - 0.5F, 0, last);
    const int cell = static_cast<int>(place);
    const auto onRing = [&](const Profile& profile) -> Eigen::Array4f {
        return profile.col(cell) + (place - cell) * (profile.col(std::min(cell + 1, last)) - profile.col(cell));
    };
    const Eigen::Array4f inner = ring == 0 ? pixel(cvRound(along), 0) : onRing(rings_[ring - 1]);
    const float start = ring == 0 ? 0 : ringDistances[ring - 1];
    return inner + (cells - start) / (ringDistances[ring] - start) * (onRing(rings_[ring]) - inner);
}

}  // namespace sightline
