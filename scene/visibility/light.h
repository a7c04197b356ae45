#pragma once

#include <functional>

#include "scene/visibility/outline.h"

namespace sightline {

/// The light that one body sends to an eye, as occluders take their part of it. It is exact along each of some evenly
/// spaced scan lines, so only the sum across them is an estimate. Areas are on the plane one metre ahead.
class Light {
public:
    static constexpr int maxLines = 256;

    /// `count` lines, each in the middle of its part of the scan coordinates from `first` to `last`.
    struct Scan {
        double first;
        double last;
        int count;
    };
    /// Whether the occluder is the nearer body at a point of the plane.
    using DepthTest = std::function<bool(const Eigen::Vector2d& point)>;

    /// Starts afresh, keeping the memory.
    void shine(const Outline& body, const Scan& scan);
    void keepOnly(const Outline& outline);
    /// Returns the area taken. Without a test, the occluder is in front everywhere.
    double dim(const Outline& occluder, double opacity, const DepthTest& isInFront = {});

    [[nodiscard]] bool isOut() const { return firstLit_ >= endLit_; }
    /// False if `outline` is certainly clear of all that is lit.
    [[nodiscard]] bool mayMeet(const Outline& outline) const;
    /// The area that each line stands for.
    [[nodiscard]] Eigen::ArrayXd areas() const;
    /// As many lines, over only what is lit and its unlit neighbours.
    [[nodiscard]] Scan litScan() const;

private:
    struct Stretch {
        double from;
        double to;
        double light;
    };
    struct Crossing {
        double at;
        int turns;
    };
    struct Line {
        std::vector<Stretch> lit;
        /// Of the outline in hand: those within what is lit, and the sum of those before it.
        std::vector<Crossing> crossings;
        int winding = 0;
    };

    template <typename Visit>
    void forEachLineOf(const Outline& outline, const Visit& visit);
    double dimLine(std::vector<Stretch>& lit, double opacity);
    /// Returns how often the test said no and yes.
    std::array<int, 2> keepWhereInFront(int line, const DepthTest& isInFront);
    [[nodiscard]] int firstLineFrom(double x) const;
    [[nodiscard]] double xOf(double line) const { return scan_.first + (line + 0.5) * spacing_; }

    Scan scan_{};
    double spacing_ = 0;
    double linesPerUnit_ = 0;
    /// How far apart the depth order is asked along a line.
    double depthStep_ = 0;
    std::array<Line, maxLines> lines_;
    int firstLit_ = 0;
    int endLit_ = 0;
    /// Where the outline in hand lies on the line in hand.
    std::vector<Stretch> inside_;
    std::vector<Stretch> scratch_;
};

}  // namespace sightline
