#include "privacy/quality/flip.h"

#include <Eigen/Core>
#include <numbers>
#include <opencv2/imgproc.hpp>

namespace sightline {
namespace {

constexpr double pixelsPerDegree = 67.0206;

using Channel = Eigen::ArrayXf;
using Channels = std::array<Channel, 3>;

/// From linear sRGB to XYZ in which white is (1, 1, 1).
const cv::Matx33f xyzFromRgb(0.433887F, 0.376224F, 0.189889F, 0.212639F, 0.715169F, 0.072192F, 0.017750F, 0.109448F,
                             0.872802F);
/// To luminance, red against green, and blue against yellow. Blurring is linear, so their scales do not matter.
const cv::Matx33f opponentFromRgb = cv::Matx33f(0, 1, 0, 1, -1, 0, 0, 1, -1) * xyzFromRgb;

Channel rowOf(const cv::Mat1f& plane, int y) {
    return Channel::Map(plane[y], plane.cols);
}

Channels mixed(const cv::Matx33f& matrix, const Channels& in) {
    const auto channel = [&](int row) -> Channel {
        return matrix(row, 0) * in[0] + matrix(row, 1) * in[1] + matrix(row, 2) * in[2];
    };
    return {channel(0), channel(1), channel(2)};
}

/// Eigen has vector code for these two, but its `pow` is several times slower.
Channel raised(const Channel& base, const Channel& exponent) {
    return (base > 0).select((base.max(1e-30F).log() * exponent).exp().eval(), 0);
}

Channel raised(const Channel& base, float exponent) {
    return raised(base, Channel::Constant(base.size(), exponent));
}

template <typename Weight>
cv::Mat1f kernelOf(int radius, Weight weight) {
    cv::Mat1f kernel(1, 2 * radius + 1);
    for (int x = -radius; x <= radius; ++x) kernel(x + radius) = static_cast<float>(weight(x));
    return kernel;
}

cv::Mat1f filtered(const cv::Mat1f& plane, const cv::Mat1f& across, const cv::Mat1f& down) {
    cv::Mat1f result;
    cv::sepFilter2D(plane, result, -1, across, down, {-1, -1}, 0, cv::BORDER_REPLICATE);
    return result;
}

/// One Gaussian of a contrast sensitivity function, as a and b in a · exp(−b f²).
struct Sensitivity {
    double height;
    double spread;
};

cv::Mat1f asTheEyeBlurs(const cv::Mat1f& plane, const std::vector<Sensitivity>& parts) {
    constexpr double pi = std::numbers::pi;
    constexpr double widestSpread = 0.04;
    const int radius = cvCeil(3 * std::sqrt(widestSpread / (2 * pi * pi)) * pixelsPerDegree);
    cv::Mat1f sum = cv::Mat1f::zeros(plane.size());
    double total = 0;
    for (const Sensitivity& part : parts) {
        const cv::Mat1f kernel =
            kernelOf(radius, [&](int x) { return std::exp(-std::pow(pi * x / pixelsPerDegree, 2) / part.spread); });
        const double weight = part.height * std::sqrt(pi / part.spread);
        cv::scaleAdd(filtered(plane, kernel, kernel), weight, sum, sum);
        total += weight * std::pow(cv::sum(kernel)[0], 2);
    }
    return sum / total;
}

/// The strength of edges (order 1) or of points (order 2).
cv::Mat1f featuresOf(const cv::Mat1f& luminance, int order) {
    constexpr double featureWidthDeg = 0.082;
    constexpr double sigma = featureWidthDeg / 2 * pixelsPerDegree;
    const int radius = cvCeil(3 * sigma);
    const auto bell = [](int x) { return std::exp(-x * x / (2 * sigma * sigma)); };
    cv::Mat1f smooth = kernelOf(radius, bell);
    smooth /= cv::sum(smooth)[0];
    const cv::Mat1f slope =
        kernelOf(radius, [&](int x) { return bell(x) * (order == 1 ? x : x * x / (sigma * sigma) - 1); });
    const cv::Mat rising = cv::max(slope, 0);
    const cv::Mat falling = rising - slope;
    const cv::Mat1f balanced = cv::Mat(rising / cv::sum(rising)[0] - falling / cv::sum(falling)[0]);
    cv::Mat1f strength;
    cv::magnitude(filtered(luminance, balanced, smooth), filtered(luminance, smooth, balanced), strength);
    return strength;
}

/// L*a*b* with Hunt's effect: dark colours look less colourful.
Channels huntLab(const Channels& rgb) {
    constexpr float knee = 6.0F / 29;
    Channels xyz = mixed(xyzFromRgb, rgb);
    for (Channel& value : xyz) {
        value = (value > knee * knee * knee).select(raised(value, 1.0F / 3), value / (3 * knee * knee) + 4.0F / 29);
    }
    const Channel lightness = 116 * xyz[1] - 16;
    return {lightness, 5 * lightness * (xyz[0] - xyz[1]), 2 * lightness * (xyz[1] - xyz[2])};
}

Channel labDistance(const Channels& first, const Channels& second) {
    constexpr float compression = 0.7F;
    return raised(
        (first[0] - second[0]).abs() + ((first[1] - second[1]).square() + (first[2] - second[2]).square()).sqrt(),
        compression);
}

/// From 0 to 1. Small differences take most of that range.
Channel colorError(const Channels& first, const Channels& second) {
    constexpr float smallShare = 0.4F;
    constexpr float errorAtSmall = 0.95F;
    const Channel none = Channel::Zero(1);
    const Channel full = Channel::Ones(1);
    static const float greenToBlue = labDistance(huntLab({none, full, none}), huntLab({none, none, full}))[0];
    const Channel share = labDistance(first, second) / greenToBlue;
    return (share * (errorAtSmall / smallShare))
        .min(errorAtSmall + (share - smallShare) * ((1 - errorAtSmall) / (1 - smallShare)));
}

class Perceived {
public:
    explicit Perceived(const cv::Mat4b& picture) {
        static const cv::Mat1f linearFromSrgb = [] {
            cv::Mat1f table(1, 256);
            for (int level = 0; level < 256; ++level) {
                const float value = level / 255.0F;
                table(level) = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
            }
            return table;
        }();
        cv::Mat color;
        cv::cvtColor(picture, color, cv::COLOR_RGBA2RGB);
        cv::Mat linear;
        cv::LUT(color, linearFromSrgb, linear);
        cv::transform(linear, linear, opponentFromRgb);
        std::vector<cv::Mat1f> planes;
        cv::split(linear, planes);
        edges = featuresOf(planes[0], 1);
        points = featuresOf(planes[0], 2);
        opponent_ = {asTheEyeBlurs(planes[0], {{1, 0.0047}}), asTheEyeBlurs(planes[1], {{1, 0.0053}}),
                     asTheEyeBlurs(planes[2], {{34.1, 0.04}, {13.5, 0.025}})};
    }

    [[nodiscard]] Channels labRow(int y) const {
        Channels rgb =
            mixed(opponentFromRgb.inv(), {rowOf(opponent_[0], y), rowOf(opponent_[1], y), rowOf(opponent_[2], y)});
        for (Channel& value : rgb) value = value.max(0).min(1);
        return huntLab(rgb);
    }

    cv::Mat1f edges;
    cv::Mat1f points;

private:
    std::array<cv::Mat1f, 3> opponent_;
};

}  // namespace

double flip(const cv::Mat4b& reference, const cv::Mat4b& picture) {
    CV_Assert(reference.size() == picture.size());
    const Perceived first(reference);
    const Perceived second(picture);
    double sum = 0;
    for (int y = 0; y < reference.rows; ++y) {
        const Channel features = (rowOf(first.edges, y) - rowOf(second.edges, y))
                                     .abs()
                                     .max((rowOf(first.points, y) - rowOf(second.points, y)).abs());
        sum +=
            raised(colorError(first.labRow(y), second.labRow(y)), 1 - (features / std::numbers::sqrt2_v<float>).sqrt())
                .sum();
    }
    return sum / static_cast<double>(reference.total());
}

}  // namespace sightline
