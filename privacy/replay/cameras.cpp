#include "privacy/replay/cameras.h"

#include "core/base/error.h"
#include "privacy/compensate/view_case.h"
#include "privacy/replay/suitable_view.h"

namespace sightline {
namespace {

EyeExtent extentOf(const Camera& camera) {
    return {(camera.cx + 0.5) / camera.fx, (camera.width - 0.5 - camera.cx) / camera.fx, (camera.cy + 0.5) / camera.fy,
            (camera.height - 0.5 - camera.cy) / camera.fy};
}

/// The axis falls on a pixel's centre or edge, so that the two eyes' pictures are a whole number of pixels apart.
Camera cameraOver(const EyeExtent& extent, cv::Size size) {
    const double fx = size.width / extent.width();
    const double fy = size.height / extent.height();
    const auto axis = [](double pixels) { return std::round(2 * pixels) / 2 - 0.5; };
    return {size.width, size.height, fx, fy, axis(fx * extent.outer), axis(fy * extent.up), {}};
}

Camera displayedLeftEye(const ReplaySettings& settings) {
    const cv::Size size = settings.pictureSize();
    return settings.isStereo() ? cameraOver(eyeExtentOf(settings.headset), size)
                               : Camera::withVerticalFov(settings.fovDeg, size.width, size.height);
}

/// Margins of whole pixels let an undisturbed pose show the app's very pixels.
Camera withMargins(Camera camera, const EyeExtent& wanted) {
    const EyeExtent own = extentOf(camera);
    const auto margin = [](double tangent, double focal) { return cvFloor(tangent * focal + 1e-6); };
    const int left = margin(wanted.outer - own.outer, camera.fx);
    const int top = margin(wanted.up - own.up, camera.fy);
    camera.width += left + margin(wanted.inner - own.inner, camera.fx);
    camera.height += top + margin(wanted.down - own.down, camera.fy);
    camera.cx += left;
    camera.cy += top;
    return camera;
}

/// `extent`, enlarged or reduced alike on all sides until it is this high.
EyeExtent withVerticalFov(const EyeExtent& extent, double fovDeg) {
    // tan(a + b) = (tan a + tan b) / (1 − tan a · tan b), solved for the scale.
    const double cotangent = 1 / std::tan(radians(fovDeg));
    const double linear = extent.height() * cotangent;
    const double product = extent.up * extent.down;
    const double scale = (std::sqrt(linear * linear + 4 * product) - linear) / (2 * product);
    return {scale * extent.outer, scale * extent.inner, scale * extent.up, scale * extent.down};
}

std::vector<Camera> eyesFrom(Camera left, bool stereo, double eyeDistance) {
    if (!stereo) return {left};
    left.pose.position.x() = -eyeDistance / 2;
    Camera right = left;
    right.cx = left.width - 1 - left.cx;
    right.pose.position.x() = eyeDistance / 2;
    right.pose.orientation.vec().tail<2>() *= -1;
    return {left, right};
}

}  // namespace

std::vector<Camera> displayedEyes(const ReplaySettings& settings, double eyeDistance) {
    return eyesFrom(displayedLeftEye(settings), settings.isStereo(), eyeDistance);
}

std::vector<Camera> renderedEyes(const ReplaySettings& settings, const HeadPaths* own) {
    const Camera displayed = displayedLeftEye(settings);
    const RenderedView view = settings.renderedFovDeg
                                  ? RenderedView{withVerticalFov(extentOf(displayed), *settings.renderedFovDeg)}
                                  : suitableView(settings, extentOf(displayed), own);
    Camera camera = withMargins(displayed, view.extent);
    if (settings.sameResolution) {
        camera = cameraOver(view.extent, {displayed.width, displayed.height});
    } else if (view.density < 1) {
        camera = cameraOver(view.extent, {cvFloor(view.density * displayed.fx * view.extent.width()),
                                          cvFloor(view.density * displayed.fy * view.extent.height())});
    }
    if (std::max(camera.width, camera.height) > largestPictureSide || std::min(camera.width, camera.height) < 1) {
        throw InputError(fmt::format(
            "the rendered picture would be {}x{}, but its sides must be from 1 to {}; change --rendered-fov or --size",
            camera.width, camera.height, largestPictureSide));
    }
    camera.pose.orientation = toOrientation(view.turn);
    return eyesFrom(camera, settings.isStereo(), standardEyeDistance);
}

Camera onHead(Camera eye, const Pose& head) {
    eye.pose = {head.position + head.orientation * eye.pose.position, head.orientation * eye.pose.orientation};
    return eye;
}

Eigen::Vector2d fieldOfView(const Camera& camera) {
    const EyeExtent extent = extentOf(camera);
    return {degrees(std::atan(extent.outer) + std::atan(extent.inner)),
            degrees(std::atan(extent.up) + std::atan(extent.down))};
}

}  // namespace sightline
