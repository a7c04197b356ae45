#include "privacy/audit/body_signals.h"

#include "core/arithmetic/rotations.h"
#include "privacy/motion/even_clock.h"

namespace sightline {

BodySignals::BodySignals(const Trajectory& trajectory) {
    const std::vector<const Sample*> rows = evenRows(trajectory, rateHz);
    // One controller that is logged far away must not drown everyone's posture.
    constexpr double farthestHand = 2;
    constexpr float untracked = std::numeric_limits<float>::quiet_NaN();
    posture.setConstant(std::ssize(rows), postureStart.back(), untracked);
    motion.setConstant(std::ssize(rows), std::ssize(allDevices) * motionWidth, untracked);
    for (Eigen::Index row = 0; row < posture.rows(); ++row) {
        const Sample& now = *rows[row];
        const Sample& before = *rows[std::max<Eigen::Index>(row - 1, 0)];
        times.push_back(now.time);
        if (!now.poses[Head]) continue;
        const Pose& head = *now.poses[Head];
        const Angles angles = toAngles(head.orientation);
        const Eigen::Quaterniond bodyFromWorld(Eigen::AngleAxisd(-radians(angles.yaw), Eigen::Vector3d::UnitY()));
        posture.row(row).head<3>() =
            Eigen::Vector3d(head.position.y(), radians(angles.pitch), radians(angles.roll)).cast<float>();
        for (const Device device : allDevices) {
            if (!now.poses[device]) continue;
            const Pose& pose = *now.poses[device];
            if (device != Head) {
                const Eigen::Matrix3d axes = (bodyFromWorld * pose.orientation).toRotationMatrix();
                Eigen::Vector<double, 9> held;
                held
                    << (bodyFromWorld * (pose.position - head.position)).cwiseMax(-farthestHand).cwiseMin(farthestHand),
                    axes.col(1), axes.col(2);
                posture.row(row).segment<9>(postureStart[device]) = held.cast<float>();
            }
            if (!before.poses[device]) continue;
            const Pose& last = *before.poses[device];
            Eigen::Vector<double, motionWidth> step;
            step << bodyFromWorld * (pose.position - last.position),
                2 * signedLike(last.orientation.conjugate() * pose.orientation).vec();
            motion.row(row).segment<motionWidth>(Eigen::Index{device} * motionWidth) = (rateHz * step).cast<float>();
        }
    }
}

}  // namespace sightline
