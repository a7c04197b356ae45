#pragma once

#include <map>
#include <tuple>

#include "core/arithmetic/random.h"
#include "scene/geometry/mesh.h"

namespace sightline {

/// What a shape is made of.
struct Finish {
    cv::Mat3b texture;
    std::uint32_t tint = 0xffffff;
    /// Metres after which the texture repeats.
    double repeat = 1;
    float glow = 0;

    [[nodiscard]] Finish tinted(std::uint32_t color) const { return {texture, color, repeat, glow}; }
};

/// Puts a Model together from simple shapes, whose textures keep their size in metres.
class Builder {
public:
    using Point = Eigen::Vector3d;

    explicit Builder(std::uint64_t seed) : random(seed) {}

    /// Runs `build` with its origin at `place`, turned left by `yawDeg`.
    template <typename Build>
    void at(const Point& place, double yawDeg, Build build) {
        const Eigen::Affine3f outer = frame_;
        enter(place, yawDeg);
        build();
        frame_ = outer;
    }

    /// `base` is the middle of its underside.
    void box(const Finish& finish, const Point& base, const Point& size);
    /// A convex, counter-clockwise outline in XY, swept along Z over `depth` around z = 0.
    void slab(const Finish& finish, const std::vector<Eigen::Vector2f>& outline, double depth);
    /// A parallelogram that faces along right × up. It is cut into pieces, so that its light is fine close by.
    void sheet(const Finish& finish, const Point& corner, const Point& right, const Point& up, double piece = 4);
    /// A parallelogram that shows the whole texture once.
    void picture(const Finish& finish, const Point& centre, const Point& right, const Point& up);
    /// A leaf or petal from `base` to `base + along`, lit as if it faced up.
    void blade(const Finish& finish, const Point& base, const Point& along, double width);
    /// An open tube through `path`, whose radius goes evenly from the first to the second.
    void tube(const Finish& finish, const std::vector<Point>& path, double radius, double endRadius, int sides = 6);
    void rod(const Finish& finish, const Point& from, const Point& to, double radius, int sides = 6);
    /// Turns a profile of (radius, height), listed from the bottom up, about the vertical through `base`.
    void lathe(const Finish& finish, const Point& base, const std::vector<Eigen::Vector2d>& profile, int sides = 12);
    /// An ellipsoid whose radius varies by the share `roughness`.
    void blob(const Finish& finish, const Point& centre, const Point& radii, double roughness = 0, int sides = 10);
    /// A smooth sheet through `points`, which are `columns` to a row. Rows times columns give its front.
    void skin(const Finish& finish, const std::vector<Point>& points, int columns, bool closed);

    /// A random point of the box from −reach to reach.
    Point scatter(const Point& reach);

    /// Hands over what has been built, and starts afresh.
    Model take();

    Random random;

private:
    void enter(const Point& place, double yawDeg);
    void add(const Finish& finish, const Mesh& part);
    /// Adds flat faces with texture coordinates in metres.
    void addSolid(const Finish& finish, const Mesh& unit, const Point& centre, const Point& size);

    Model model_;
    std::map<std::tuple<const void*, std::uint32_t, float>, std::size_t> meshOf_;
    Eigen::Affine3f frame_ = Eigen::Affine3f::Identity();
};

/// The horizontal unit vector at this angle, from +X towards −Z.
Builder::Point around(double degrees);

}  // namespace sightline
