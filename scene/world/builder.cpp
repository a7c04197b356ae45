#include "scene/world/builder.h"

#include "core/arithmetic/pose.h"
#include "scene/geometry/primitives.h"

namespace sightline {
namespace {

using Point = Builder::Point;

Mesh parallelogram(const Point& corner, const Point& right, const Point& up, const Eigen::Vector2f& uvCorner,
                   const Eigen::Vector2f& uvSize) {
    Mesh mesh;
    for (const auto& [u, v] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
        mesh.positions.emplace_back((corner + u * right + v * up).cast<float>());
        mesh.normals.emplace_back(right.cross(up).normalized().cast<float>());
        mesh.uvs.emplace_back(uvCorner + Eigen::Vector2f(u, v).cwiseProduct(uvSize));
    }
    mesh.triangles = {{0, 1, 2}, {0, 2, 3}};
    return mesh;
}

}  // namespace

Point around(double degrees) {
    return {std::cos(radians(degrees)), 0, -std::sin(radians(degrees))};
}

void Builder::enter(const Point& place, double yawDeg) {
    frame_ = frame_ * Eigen::Translation3f(place.cast<float>()) *
             Eigen::AngleAxisf(radians(yawDeg), Eigen::Vector3f::UnitY());
}

void Builder::add(const Finish& finish, const Mesh& part) {
    const auto [entry, isNew] =
        meshOf_.try_emplace({finish.texture.data, finish.tint, finish.glow}, model_.meshes.size());
    if (isNew) model_.meshes.emplace_back().material = {rgb(finish.tint), finish.texture, finish.glow};
    model_.meshes[entry->second].append(part, frame_);
}

void Builder::addSolid(const Finish& finish, const Mesh& unit, const Point& centre, const Point& size) {
    Mesh solid;
    solid.append(unit, placed(centre.cast<float>(), size.cast<float>()));
    for (std::size_t i = 0; i < solid.positions.size(); ++i) {
        const Eigen::Vector3f& normal = solid.normals[i];
        const Eigen::Vector3f right = std::abs(normal.y()) > 0.99F
                                          ? Eigen::Vector3f(1, 0, 0)
                                          : Eigen::Vector3f(normal.z(), 0, -normal.x()).normalized();
        solid.uvs[i] =
            Eigen::Vector2f(solid.positions[i].dot(right), solid.positions[i].dot(right.cross(normal))) / finish.repeat;
    }
    add(finish, solid);
}

void Builder::box(const Finish& finish, const Point& base, const Point& size) {
    static const Mesh unit = unitBox();
    addSolid(finish, unit, base + Point(0, size.y() / 2, 0), size);
}

void Builder::slab(const Finish& finish, const std::vector<Eigen::Vector2f>& outline, double depth) {
    addSolid(finish, prism(outline), {0, 0, 0}, {1, 1, depth});
}

void Builder::sheet(const Finish& finish, const Point& corner, const Point& right, const Point& up, double piece) {
    const int columns = cvCeil(right.norm() / piece);
    const int rows = cvCeil(up.norm() / piece);
    const Eigen::Vector2f uvSize(right.norm() / columns / finish.repeat, -up.norm() / rows / finish.repeat);
    const Eigen::Vector2f uvStart(corner.dot(right.normalized()) / finish.repeat,
                                  -corner.dot(up.normalized()) / finish.repeat);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            add(finish, parallelogram(corner + right * column / columns + up * row / rows, right / columns, up / rows,
                                      uvStart + Eigen::Vector2f(column, row).cwiseProduct(uvSize), uvSize));
        }
    }
}

void Builder::picture(const Finish& finish, const Point& centre, const Point& right, const Point& up) {
    // Stopping short of the texture's edge keeps its opposite edge from showing.
    add(finish, parallelogram(centre - (right + up) / 2, right, up, {0.01F, 0.99F}, {0.98F, -0.98F}));
}

void Builder::blade(const Finish& finish, const Point& base, const Point& along, double width) {
    const Point side = along.cross(Point(0, 1, 0) + scatter({0.5, 0, 0.5})).normalized() * width / 2;
    Mesh mesh = parallelogram(base, along / 2 + side, along / 2 - side, {0, 0}, {1, 1});
    const Eigen::Vector3f normal = (mesh.normals[0] + Eigen::Vector3f(0, 0.8F, 0)).normalized();
    mesh.normals.assign(4, normal);
    add(finish, mesh);
}

void Builder::skin(const Finish& finish, const std::vector<Point>& points, int columns, bool closed) {
    const int rows = static_cast<int>(points.size()) / columns;
    const auto point = [&](int row, int column) {
        return points[std::clamp(row, 0, rows - 1) * columns +
                      (closed ? (column + columns) % columns : std::clamp(column, 0, columns - 1))];
    };
    double girth = 0;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            girth += (point(row, column + 1) - point(row, column)).norm() / rows;
    }
    // A closed skin takes the texture a whole number of times, which hides the seam.
    const double repeats = closed && girth > finish.repeat ? std::round(girth / finish.repeat) : girth / finish.repeat;
    const int stride = closed ? columns + 1 : columns;
    Mesh mesh;
    double height = 0;
    for (int row = 0; row < rows; ++row) {
        height += (point(row, 0) - point(row - 1, 0)).norm();
        for (int column = 0; column < stride; ++column) {
            // A row that has shrunk to a point takes its direction from the next one.
            const int wide = point(row, 1).isApprox(point(row, 0), 1e-9) ? (row == 0 ? 1 : row - 1) : row;
            const Point across = point(wide, column + 1) - point(wide, column - 1);
            mesh.positions.emplace_back(point(row, column).cast<float>());
            mesh.normals.emplace_back(
                across.cross(point(row + 1, column) - point(row - 1, column)).normalized().cast<float>());
            mesh.uvs.emplace_back(repeats * column / columns, -height / finish.repeat);
            if (row == 0 || column == 0) continue;
            const auto last = static_cast<std::uint32_t>(mesh.positions.size() - 1);
            mesh.triangles.push_back({last - stride - 1, last - stride, last});
            mesh.triangles.push_back({last - stride - 1, last, last - 1});
        }
    }
    add(finish, mesh);
}

void Builder::tube(const Finish& finish, const std::vector<Point>& path, double radius, double endRadius, int sides) {
    std::vector<Point> points;
    Point first = (path[1] - path[0]).unitOrthogonal();
    const int last = static_cast<int>(path.size()) - 1;
    for (int i = 0; i <= last; ++i) {
        const Point along = (path[std::min(i + 1, last)] - path[std::max(i - 1, 0)]).normalized();
        first = (first - along * along.dot(first)).normalized();
        for (int side = 0; side < sides; ++side) {
            const Point out = Eigen::AngleAxisd(radians(360.0 * side / sides), along) * first;
            points.emplace_back(path[i] + out * std::lerp(radius, endRadius, double(i) / last));
        }
    }
    skin(finish, points, sides, true);
}

void Builder::rod(const Finish& finish, const Point& from, const Point& to, double radius, int sides) {
    tube(finish, {from, to}, radius, radius, sides);
}

void Builder::lathe(const Finish& finish, const Point& base, const std::vector<Eigen::Vector2d>& profile, int sides) {
    std::vector<Point> points;
    for (const Eigen::Vector2d& ring : profile) {
        for (int side = 0; side < sides; ++side)
            points.emplace_back(base + around(360.0 * side / sides) * ring.x() + Point(0, ring.y(), 0));
    }
    skin(finish, points, sides, true);
}

void Builder::blob(const Finish& finish, const Point& centre, const Point& radii, double roughness, int sides) {
    const int bands = sides / 2 + 1;
    std::vector<Point> points;
    for (int band = 0; band <= bands; ++band) {
        const double angle = radians(180.0 * band / bands);
        for (int side = 0; side < sides; ++side) {
            const bool pole = band % bands == 0;
            const Point out =
                around(360.0 * side / sides) * (pole ? 0 : std::sin(angle)) - Point(0, std::cos(angle), 0);
            points.emplace_back(centre +
                                out.cwiseProduct(radii) * (pole ? 1 : 1 + random.uniform(-roughness, roughness)));
        }
    }
    skin(finish, points, sides, true);
}

Model Builder::take() {
    meshOf_.clear();
    return std::exchange(model_, {});
}

Point Builder::scatter(const Point& reach) {
    Point point;
    for (int axis = 0; axis < 3; ++axis) point[axis] = random.uniform(-reach[axis], reach[axis]);
    return point;
}

}  // namespace sightline
