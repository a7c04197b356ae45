#include "scene/visibility/explanations.h"

#include "scene/model/shapes.h"
#include "scene/visibility/occlusion.h"
#include "scene/visibility/solid.h"

namespace sightline {

std::vector<Eigen::Vector3d> hiddenVolume(const Hologram& hologram, const Eigen::Vector3d& eye, double reach) {
    const Eigen::Affine3d placement = worldFromModel(hologram);
    const std::shared_ptr<const Solid> solid = solidOf(modelOf(hologram));
    std::vector<Eigen::Vector3d> points;
    for (const Eigen::Vector3d& local : solid->points) {
        const Eigen::Vector3d point = placement * local;
        const Eigen::Vector3d away = (point - eye).normalized();
        const double toGround = away.y() < 0 ? std::max(0.0, -point.y() / away.y()) : reach;
        points.insert(points.end(), {point, point + away * std::min(reach, toGround)});
    }
    return points;
}

SafetyMap safetyMapAround(const Scene& scene, const Hologram& hologram, const Progress& progress) {
    constexpr int cells = 60;
    SafetyMap map = {hologram.position, 10 * std::max(1.0, hologram.scale), {}};
    std::vector<Eigen::Vector3d> places;
    places.reserve(cells * cells);
    const auto offset = [&](int cell) { return map.side * ((cell + 0.5) / cells - 0.5); };
    for (int i = 0; i < cells * cells; ++i) {
        places.emplace_back(map.centre + Eigen::Vector3d(offset(i % cells), 0, offset(i / cells)));
    }
    map.worstCover = cv::Mat(worstCoverAt(scene, hologram, places, progress), true).reshape(1, cells);
    return map;
}

}  // namespace sightline
