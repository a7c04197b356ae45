#include "privacy/replay/cameras.h"

#include "core/base/error.h"
#include "privacy/compensate/view_case.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/recording/synthetic_walker.h"

namespace sightline {
namespace {

/// The tangents of half the field of view.
Eigen::Array2d halfExtent(const Camera& camera) {
    return {camera.width / (2 * camera.fx), camera.height / (2 * camera.fy)};
}

const std::vector<Trajectory>& trialWalks() {
    static const std::vector<Trajectory> walks = [] {
        std::vector<Trajectory> people(16);
        for (std::size_t person = 0; person < people.size(); ++person) people[person] = syntheticWalk(12, person);
        return people;
    }();
    return walks;
}

/// The half extent at which the disturbed camera sees all that the true one does, for things at a typical distance.
Eigen::Array2d extentNeeded(const Pose& truth, const Pose& released, const Eigen::Array2d& displayed) {
    constexpr double distance = 2;
    const Eigen::Isometry3d releasedFromTrue = released.worldFromLocal().inverse() * truth.worldFromLocal();
    Eigen::Array2d extent = displayed;
    for (const double x : {-displayed.x(), displayed.x()}) {
        for (const double y : {-displayed.y(), displayed.y()}) {
            const Eigen::Vector3d corner = releasedFromTrue * (distance * Eigen::Vector3d(x, y, -1));
            extent = extent.max(corner.head<2>().array().abs() / std::max(-corner.z(), 1e-3));
        }
    }
    return extent;
}

Eigen::Array2d suitableExtent(DisturbSettings disturb, const Eigen::Array2d& displayed) {
    constexpr double shareOfFrames = 0.98;
    // Beyond this, pixels would mostly go to a rim that is seldom used.
    const Eigen::Array2d widest = displayed * Eigen::Array2d(1.5, 2);
    disturb.floor = 0;
    std::array<std::vector<double>, 2> needs;
    std::uint64_t seed = 0;
    for (const Trajectory& walk : trialWalks()) {
        disturb.seed = ++seed;
        const Trajectory released = disturbTrajectory(walk, disturb);
        for (std::size_t i = 0; i < walk.samples.size(); i += 10) {
            const Eigen::Array2d need =
                extentNeeded(*walk.samples[i].poses[Head], *released.samples[i].poses[Head], displayed);
            needs[0].push_back(need.x());
            needs[1].push_back(need.y());
        }
    }
    const auto quantile = [&](std::vector<double>& values) {
        std::ranges::sort(values);
        return values[static_cast<std::size_t>(shareOfFrames * values.size())];
    };
    return widest.min(Eigen::Array2d(quantile(needs[0]), quantile(needs[1])));
}

}  // namespace

Camera displayedCamera(const ReplaySettings& settings) {
    const cv::Size size = settings.pictureSize();
    return Camera::withVerticalFov(settings.fovDeg, size.width, size.height);
}

Camera renderedCamera(const ReplaySettings& settings) {
    Camera camera = displayedCamera(settings);
    const Eigen::Array2d displayed = halfExtent(camera);
    const Eigen::Array2d growth =
        settings.renderedFovDeg
            ? Eigen::Array2d::Constant(std::tan(radians(*settings.renderedFovDeg) / 2) / displayed.y()).eval()
            : suitableExtent(settings.disturb, displayed) / displayed;
    if (settings.sameResolution) {
        camera.fx = camera.fy = camera.fy / growth.y();
        return camera;
    }
    // A margin of whole pixels makes the disturbed view a cut-out of the rendered one.
    const int marginX = cvRound(camera.width * (growth.x() - 1) / 2);
    const int marginY = cvRound(camera.height * (growth.y() - 1) / 2);
    camera.width += 2 * marginX;
    camera.height += 2 * marginY;
    camera.cx += marginX;
    camera.cy += marginY;
    if (std::max(camera.width, camera.height) > largestPictureSide || std::min(camera.width, camera.height) < 1) {
        throw InputError(fmt::format(
            "the rendered picture would be {}x{}, but its sides must be from 1 to {}; change --rendered-fov or --size",
            camera.width, camera.height, largestPictureSide));
    }
    return camera;
}

Eigen::Vector2d fieldOfView(const Camera& camera) {
    return halfExtent(camera).atan() * degrees(2);
}

}  // namespace sightline
