#include "privacy/compensate/far_side.h"

#include <algorithm>
#include <cmath>

#include "core/process/parallel.h"
#include "privacy/compensate/color_sum.h"

namespace sightline {
namespace {

/// Shores and blur taps count as the far side's surface within about this share of its nearness.
constexpr float surfaceTolerance = 0.1F;
constexpr std::array<float, compassPoints> stepLength{1, 1.414F, 1, 1.414F, 1, 1.414F, 1, 1.414F};

/// From this width on, squares of copies are too small to be noticed, so they start sooner and their borders are not
/// hidden.
constexpr int coarseFromWidth = 1280;

/// A hole pixel whose colour is worked out. Deep inside a hole, where the fill is smooth, its neighbours copy it.
struct Anchor {
    cv::Point at;
    float blurRadius = 0;
    cv::Vec4b blurred;
};

struct BandFill {
    std::vector<Anchor> anchors;
    /// Pairs of pixel indices: to, from.
    std::vector<std::pair<int, int>> copies;
};

/// The compass direction closest to a vector.
int compassOf(float x, float y) {
    constexpr float tangent = 0.4142F;  // of 22.5°
    if (std::abs(y) <= tangent * std::abs(x)) return x >= 0 ? 0 : 4;
    if (std::abs(x) <= tangent * std::abs(y)) return y >= 0 ? 2 : 6;
    if (y > 0) return x > 0 ? 1 : 3;
    return x > 0 ? 7 : 5;
}

int opposite(int direction) {
    return direction ^ 4;
}

cv::Point shoreAt(cv::Point pixel, const Shores& shores, int direction) {
    return pixel + shores[direction] * cv::Point(compassX[direction], compassY[direction]);
}

/// A mean of the shores that lie on the far side's surface, the closer ones counting more.
cv::Vec4b blendShores(const CompensatedView& view, cv::Point pixel, const Shores& shores, const FarSide& side) {
    const float perTolerance = 1 / (surfaceTolerance * side.nearness + 1e-6F);
    std::array<float, compassPoints> weights{};
    std::array<cv::Vec4b, compassPoints> colors;
    std::array<float, compassPoints> steps{};
    for (int direction = 0; direction < compassPoints; ++direction) {
        const cv::Point shore = shoreAt(pixel, shores, shores[direction] < noShore ? direction : side.direction);
        weights[direction] = view.nearness(shore);
        colors[direction] = view.color(shore);
        steps[direction] = shores[direction];
    }
    for (int direction = 0; direction < compassPoints; ++direction) {
        const float away = std::min(std::abs(weights[direction] - side.nearness) * perTolerance, 1e3F);
        weights[direction] = 1 / (steps[direction] * stepLength[direction] * (1 + away * away * away * away));
    }
    // What the frame's edge cut off mostly runs straight on.
    if (side.beyondFrame) weights[side.direction] *= 4;
    float total = 0;
    for (const float weight : weights) total += weight;
    const float toShares = 250 / total;
    ColorSum sum;
    for (int direction = 0; direction < compassPoints; ++direction) {
        sum.add(colors[direction], cvRound(weights[direction] * toShares));
    }
    return sum.mean();
}

cv::Vec4b meanOfSamples(const cv::Mat4b& picture) {
    ColorSum sum;
    for (int i = 0; i < 64; ++i) sum.add(picture(picture.rows * (i / 8) / 8, picture.cols * (i % 8) / 8));
    return sum.mean();
}

/// Far from any shore a fill is smooth, so one anchor pixel is worked out and an aligned square copies it.
class CopySquares {
public:
    explicit CopySquares(int width) : squares_(2, width / 2 + 1, cv::Vec2i(-1, 0)), fine_(width < coarseFromWidth) {}

    static cv::Point cornerOf(cv::Point pixel, int side) { return {pixel.x & -side, pixel.y & -side}; }

    /// `reach` is the anchor's distance from its shore, in pixels.
    void anchor(cv::Point pixel, float reach) {
        if (pixel != cornerOf(pixel, 2)) return;
        int side = 1;
        if (reach >= (fine_ ? 3 : 1)) side = 2;
        if (reach >= (fine_ ? 8 : 4)) side = 4;
        rowAndSide(pixel) = {pixel.y, side};
    }

    /// The side of the largest square that holds `pixel`, or 0.
    int sideAround(cv::Point pixel) {
        for (const int side : {4, 2}) {
            const cv::Point corner = cornerOf(pixel, side);
            const cv::Vec2i& square = rowAndSide(corner);
            if (square[0] == corner.y && square[1] >= side) return side;
        }
        return 0;
    }

private:
    /// Only the even columns of the latest two even rows are kept.
    cv::Vec2i& rowAndSide(cv::Point corner) { return squares_(corner.y >> 1 & 1, corner.x >> 1); }

    cv::Mat2i squares_;
    bool fine_;
};

BandFill fillBand(const FrameWarps& warps, std::span<const HoleRun> runs, const Shores* shores, CompensatedView& view) {
    const int width = view.color.cols;
    CopySquares squares(width);
    BandFill fill;
    for (const HoleRun& run : runs) {
        const int y = run.y;
        for (int x = run.begin; x < run.end; ++x) {
            const int square = squares.sideAround({x, y});
            if (square > 0) {
                const cv::Point from = CopySquares::cornerOf({x, y}, square);
                view.nearness(y, x) = view.nearness(from);
                view.color(y, x) = view.color(from);
                fill.copies.emplace_back(y * width + x, from.y * width + from.x);
                continue;
            }
            const Shores& around = shores[run.first + x - run.begin];
            const FarSide side = farSideOf(warps, view.nearness, {x, y}, around);
            const bool found = side.direction >= 0;
            const float reach = found ? around[side.direction] * stepLength[side.direction] : width / 8.0F;
            view.nearness(y, x) = side.nearness;
            view.color(y, x) = found ? blendShores(view, {x, y}, around, side) : meanOfSamples(warps.frame.color);
            fill.anchors.push_back({{x, y}, reach, {}});
            squares.anchor({x, y}, reach);
        }
    }
    return fill;
}

cv::Vec4b blurAt(const CompensatedView& view, cv::Point pixel, int radius) {
    const float own = view.nearness(pixel);
    const std::array columns{std::max(pixel.x - radius, 0), pixel.x, std::min(pixel.x + radius, view.color.cols - 1)};
    ColorSum sum;
    for (const int y : {std::max(pixel.y - radius, 0), pixel.y, std::min(pixel.y + radius, view.color.rows - 1)}) {
        const float* nearness = view.nearness[y];
        const cv::Vec4b* colors = view.color[y];
        for (const int x : columns) sum.add(colors[x], std::abs(nearness[x] - own) <= surfaceTolerance * own ? 1 : 0);
    }
    return sum.mean();
}

/// Hides the borders of the squares that copied one anchor.
void blendSquares(const std::vector<BandFill>& fills, CompensatedView& view) {
    std::vector<std::vector<cv::Vec4b>> blended(fills.size());
    parallelFor(static_cast<int>(fills.size()), [&](int band) {
        blended[band].reserve(fills[band].copies.size());
        for (const auto& [to, from] : fills[band].copies)
            blended[band].push_back(blurAt(view, {to % view.color.cols, to / view.color.cols}, 2));
    });
    cv::Vec4b* colors = view.color[0];
    for (std::size_t band = 0; band < fills.size(); ++band) {
        for (std::size_t i = 0; i < blended[band].size(); ++i) colors[fills[band].copies[i].first] = blended[band][i];
    }
}

}  // namespace

FarSide farSideOf(const FrameWarps& warps, const cv::Mat1f& nearness, cv::Point pixel, const Shores& shores) {
    const auto exists = [&](int direction) { return shores[direction] < noShore; };
    const auto side = [&](int direction, bool beyondFrame) {
        return FarSide{direction, nearness(shoreAt(pixel, shores, direction)), beyondFrame};
    };
    // By how much the pixel misses the frame, across and down, if it lies as deep as that shore.
    const auto overshoot = [&](int direction) {
        const DepthPoint there =
            warps.frameFromDisplay({float(pixel.x), float(pixel.y), side(direction, false).nearness});
        return std::pair(std::max(-there.x, there.x - (warps.frame.color.cols - 1)),
                         std::max(-there.y, there.y - (warps.frame.color.rows - 1)));
    };

    int closestKey = noShore * 3 * compassPoints;
    for (int direction = 0; direction < compassPoints; ++direction) {
        closestKey = std::min(closestKey, shores[direction] * (2 + direction % 2) * compassPoints + direction);
    }
    const int closest = closestKey % compassPoints;
    if (!exists(closest)) return {};
    if (const auto [across, down] = overshoot(closest); std::max(across, down) > 0) {
        if (warps.otherEye != nullptr) return farSideOf(*warps.otherEye, nearness, pixel, shores);
        const int axis = across > down ? 0 : 2;
        const int inwards = shores[axis] < shores[opposite(axis)] ? axis : opposite(axis);
        return side(exists(inwards) ? inwards : closest, true);
    }

    // A hole opens along the parallax: the object that hid it lies ahead, and what it hid lies behind.
    const auto [parallaxX, parallaxY] = warps.displayFromFrame.parallaxAt(pixel.x, pixel.y);
    const int ahead = compassOf(parallaxX, parallaxY);
    if (exists(opposite(ahead))) {
        const FarSide behind = side(opposite(ahead), false);
        return exists(ahead) && side(ahead, false).nearness < behind.nearness ? side(ahead, false) : behind;
    }
    if (exists(ahead)) {
        if (const auto [across, down] = overshoot(ahead); std::max(across, down) > 0) return side(ahead, true);
    }
    FarSide farthest = side(closest, false);
    for (int direction = 0; direction < compassPoints; ++direction) {
        if (exists(direction) && side(direction, false).nearness < farthest.nearness) farthest = side(direction, false);
    }
    return farthest;
}

void fillFromFarSide(const FrameWarps& warps, const Holes& holes, CompensatedView& view) {
    const cv::Mat_<Shores> shores = findShores(view.nearness, holes);
    const auto bands = holes.bands();
    const int count = static_cast<int>(bands.size());
    std::vector<BandFill> fills(count);
    parallelFor(count, [&](int band) { fills[band] = fillBand(warps, bands[band], shores[0], view); });

    // Each finer pass smooths the pattern of the sparse taps before it.
    for (const float share : {1.0F, 0.4F, 0.15F}) {
        parallelFor(count, [&](int band) {
            for (Anchor& anchor : fills[band].anchors) {
                anchor.blurred = blurAt(view, anchor.at, std::max(1, cvRound(share * anchor.blurRadius)));
            }
        });
        cv::Vec4b* colors = view.color[0];
        for (const BandFill& fill : fills) {
            for (const Anchor& anchor : fill.anchors) view.color(anchor.at) = anchor.blurred;
            for (const auto& [to, from] : fill.copies) colors[to] = colors[from];
        }
    }
    if (view.color.cols < coarseFromWidth) blendSquares(fills, view);
}

}  // namespace sightline
