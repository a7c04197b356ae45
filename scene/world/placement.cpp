#include "scene/world/placement.h"

#include <map>
#include <opencv2/imgproc.hpp>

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

/// The area of a level triangle that faces up, and 0 for any other.
float levelArea(const Triangle& triangle) {
    const Eigen::Vector3f normal = (triangle.col(1) - triangle.col(0)).cross(triangle.col(2) - triangle.col(0));
    return normal.y() > 0.95F * normal.norm() ? normal.y() / 2 : 0;
}

}  // namespace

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

Eigen::Vector3f findStandingPlace(const Model& model) {
    // Free space counts up to the corner of the walking square; less than the least is no place to stand.
    constexpr float enoughRoom = 1.42F * walkingHalfSide;
    constexpr float leastRoom = 0.8F;
    constexpr int cells = 512;
    const Eigen::AlignedBox3f bounds = model.bounds();
    const float floor = findFloor(model).value_or(bounds.min().y());
    const float cellSize = (std::max(bounds.sizes().x(), bounds.sizes().z()) + 2 * enoughRoom + 1) / cells;
    const Eigen::Vector3f corner = bounds.center() - Eigen::Vector3f::Constant(cellSize * cells / 2);

    cv::Mat1b clear(cells, cells, 1);
    cv::Mat1b paved(cells, cells, std::uint8_t{0});
    forEachTriangle(model, [&](const Triangle& triangle) {
        const Eigen::Matrix3i at = ((triangle.colwise() - corner) / cellSize).cast<int>();
        const std::array<cv::Point, 3> outline{{{at(0, 0), at(2, 0)}, {at(0, 1), at(2, 1)}, {at(0, 2), at(2, 2)}}};
        const float top = triangle.row(1).maxCoeff() - floor;
        const float bottom = triangle.row(1).minCoeff() - floor;
        if (top > 0.3F && bottom < 2.1F) cv::fillConvexPoly(clear, outline, 0);
        if (std::abs(top) < 0.3F && levelArea(triangle) > 0) cv::fillConvexPoly(paved, outline, 1);
    });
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
