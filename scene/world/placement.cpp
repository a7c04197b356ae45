#include "scene/world/placement.h"

#include <map>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "scene/world/world.h"

namespace sightline {
namespace {

using Triangle = Eigen::Matrix3f;

/// `visit` gets each triangle's corners as columns.
template <typename Visit>
void forEachTriangle(const Model& model, Visit visit) {
    for (const Mesh& mesh : model.meshes) {
        for (const auto& corners : mesh.triangles) {
            visit((Triangle() << mesh.positions[corners[0]], mesh.positions[corners[1]], mesh.positions[corners[2]])
                      .finished());
        }
    }
}

/// Its length is twice the area.
Eigen::Vector3f normalOf(const Triangle& triangle) {
    return (triangle.col(1) - triangle.col(0)).cross(triangle.col(2) - triangle.col(0));
}

/// The area of a level triangle that faces up, and 0 for any other.
float levelArea(const Triangle& triangle) {
    const Eigen::Vector3f normal = normalOf(triangle);
    return normal.y() > 0.95F * normal.norm() ? normal.y() / 2 : 0;
}

constexpr float kneeHeight = 0.3F;
constexpr float headRoom = 2.1F;

/// The height of the lowest level, upward-facing area that is large enough to walk on. Nothing for a lone object.
std::optional<float> findFloor(const Model& model) {
    constexpr float leastArea = 6;
    constexpr float levelsPerMetre = 20;
    std::map<float, float> areas;
    float largest = 0;
    forEachTriangle(model, [&](const Triangle& triangle) {
        if (const float area = levelArea(triangle); area > 0) {
            largest = std::max(largest, areas[std::round(triangle.row(1).mean() * levelsPerMetre)] += area);
        }
    });
    for (const auto& [level, area] : areas) {
        if (area >= std::max(leastArea, 0.3F * largest)) return level / levelsPerMetre;
    }
    return {};
}

/// The cells just before and just behind a piece of wall.
struct WallSides {
    cv::Point front;
    cv::Point back;
    float area;
};

/// Closes the spaces from which walls are mostly seen from behind: the insides of buildings that are only a shell.
void fillShells(cv::Mat1b& clear, const std::vector<WallSides>& walls) {
    cv::Mat1i spaces;
    std::vector<float> votes(cv::connectedComponents(clear, spaces, 4));
    for (const WallSides& wall : walls) {
        // The far face of a thin wall is seen from behind too, so it must not outvote the near one.
        votes[spaces(wall.front)] += 2 * wall.area;
        votes[spaces(wall.back)] -= wall.area;
    }
    const int outside = spaces(0, 0);
    for (int i = 0; i < static_cast<int>(clear.total()); ++i) {
        if (spaces(i) != outside && votes[spaces(i)] < 0) clear(i) = 0;
    }
}

}  // namespace

Eigen::Vector3f findStandingPlace(const Model& model) {
    // Free space counts up to the corner of the walking square; less than the least is no place to stand.
    constexpr float enoughRoom = 1.42F * walkingHalfSide;
    constexpr float leastRoom = 0.8F;
    constexpr int cells = 512;
    const Eigen::AlignedBox3f bounds = model.bounds();
    const float floor = findFloor(model).value_or(bounds.min().y());
    const float cellSize = (std::max(bounds.sizes().x(), bounds.sizes().z()) + 2 * enoughRoom + 1) / cells;
    const Eigen::Vector3f corner = bounds.center() - Eigen::Vector3f::Constant(cellSize * cells / 2);
    const auto cellOf = [&](const Eigen::Vector3f& point) {
        const Eigen::Vector3i at = ((point - corner) / cellSize).cwiseMax(0).cwiseMin(cells - 1).cast<int>();
        return cv::Point(at.x(), at.z());
    };

    cv::Mat1b clear(cells, cells, 1);
    cv::Mat1b paved(cells, cells, std::uint8_t{0});
    std::vector<WallSides> walls;
    forEachTriangle(model, [&](const Triangle& triangle) {
        const std::array outline{cellOf(triangle.col(0)), cellOf(triangle.col(1)), cellOf(triangle.col(2))};
        const float top = triangle.row(1).maxCoeff() - floor;
        const float bottom = triangle.row(1).minCoeff() - floor;
        if (std::abs(top) < kneeHeight && levelArea(triangle) > 0) cv::fillConvexPoly(paved, outline, 1);
        if (top <= kneeHeight || bottom >= headRoom) return;
        cv::fillConvexPoly(clear, outline, 0);
        const Eigen::Vector3f middle = triangle.rowwise().mean();
        const Eigen::Vector3f step = 3 * cellSize * normalOf(triangle).normalized();
        walls.push_back({cellOf(middle + step), cellOf(middle - step), normalOf(triangle).norm() / 2});
    });
    fillShells(clear, walls);
    cv::Mat1f room;
    cv::distanceTransform(clear, room, cv::DIST_L2, cv::DIST_MASK_5);

    std::tuple<bool, float, float> bestScore{false, -1, 0};
    Eigen::Vector3f best = bounds.center();
    for (int z = 0; z < cells; ++z) {
        for (int x = 0; x < cells; ++x) {
            const float free = std::min(room(z, x) * cellSize, enoughRoom);
            const std::tuple score(paved(z, x) != 0 && free > leastRoom, free,
                                   -std::hypot(x - cells / 2.0F, z - cells / 2.0F));
            if (score <= bestScore) continue;
            bestScore = score;
            best = {corner.x() + x * cellSize, floor, corner.z() + z * cellSize};
        }
    }
    return best;
}

}  // namespace sightline
