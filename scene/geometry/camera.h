#pragma once

#include "core/arithmetic/pose.h"

namespace sightline {

/// A pinhole camera that looks along its −Z. Pixel (0, 0) is the centre of the top left pixel, and y grows downwards.
struct Camera {
    int width = 0;
    int height = 0;
    double fx = 1;
    double fy = 1;
    double cx = 0;
    double cy = 0;
    Pose pose;

    /// Square pixels and a centred axis.
    static Camera withVerticalFov(double fovDeg, int width, int height, const Pose& pose = {});

    /// In the camera's frame, at a depth of 1 along the axis.
    [[nodiscard]] Eigen::Vector3d localRay(double x, double y) const { return {(x - cx) / fx, (cy - y) / fy, -1}; }
    [[nodiscard]] Eigen::Vector3d worldRay(double x, double y) const;

    /// Pixel x, pixel y and depth along the axis, which is negative behind the camera.
    [[nodiscard]] Eigen::Vector3d project(const Eigen::Vector3d& worldPoint) const;
};

}  // namespace sightline
