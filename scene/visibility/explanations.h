#pragma once

#include "core/base/progress.h"
#include "scene/model/scene.h"

// Shapes that show why a hologram is safe for one user and not for another.
namespace sightline {

/// Points whose convex hull is the space that `hologram` hides from `eye`, as far as the ground or `reach` metres on.
std::vector<Eigen::Vector3d> hiddenVolume(const Hologram& hologram, const Eigen::Vector3d& eye, double reach);

/// A level square at a hologram's height, with the worst cover that it would cause from each cell.
struct SafetyMap {
    Eigen::Vector3d centre = Eigen::Vector3d::Zero();
    double side = 0;
    /// Rows run along +Z and columns along +X.
    cv::Mat1d worstCover;
};

SafetyMap safetyMapAround(const Scene& scene, const Hologram& hologram, const Progress& progress);

}  // namespace sightline
