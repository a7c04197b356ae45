#pragma once

#include <opencv2/core.hpp>

#include "scene/render/rgbd_image.h"

// A scene with a closed form, which owes nothing to the renderer: upright cards before a plain sky.
namespace sightline::test {

struct Card {
    /// In the plane z = −distance.
    cv::Rect2d area;
    double distance = 1;
    cv::Vec4b color;
    /// Green swings by this much, in waves of `wavelength` metres.
    double swing = 0;
    double wavelength = 1;
};

inline const cv::Vec4b skyColor(0, 0, 255, 255);
inline const cv::Vec4b cardRed(255, 0, 0, 255);

/// 200 x 120 pixels.
inline Camera cardCamera(const Eigen::Vector3d& position = Eigen::Vector3d::Zero(), double focalLength = 200) {
    return {200, 120, focalLength, focalLength, 99.5, 59.5, {position}};
}

/// `cards` run from far to near.
inline RgbdImage photograph(const std::vector<Card>& cards, const Camera& camera) {
    RgbdImage image{camera, cv::Mat4b(camera.height, camera.width, skyColor),
                    cv::Mat1f(camera.height, camera.width, std::numeric_limits<float>::infinity())};
    for (int i = 0; i < camera.width * camera.height; ++i) {
        const int y = i / camera.width;
        const Eigen::Vector3d ray = camera.worldRay(i % camera.width, y).normalized();
        for (const Card& card : cards) {
            const Eigen::Vector3d point =
                camera.pose.position - ray * (card.distance + camera.pose.position.z()) / ray.z();
            if (!card.area.contains({point.x(), point.y()})) continue;
            image.depth(i) = static_cast<float>(camera.project(point).z());
            image.color(i) = card.color;
            image.color(i)[1] +=
                cvRound(card.swing * std::sin(radians(360) * (point.x() + 0.3 * point.y()) / card.wavelength));
        }
    }
    return image;
}

}  // namespace sightline::test
