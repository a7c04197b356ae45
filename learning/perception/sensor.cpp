#include "learning/perception/sensor.h"

#include <algorithm>

#include "core/arithmetic/random.h"
#include "scene/model/shapes.h"

namespace sightline {
namespace {

/// How a typical sensor does on one kind of object. The `perceptionFit` benchmark finds these figures and those below
/// from PointRCNN's detections on KITTI.
struct ClassFigures {
    /// For `recallAt`.
    double nearRecall;
    double halfRange;
    /// The mean score close by, and what it loses with each metre.
    double nearScore;
    double scorePerMetre;
    /// Standard deviations: of the place on the ground in metres, and of width and length as a share of them.
    double placeNoise;
    double sizeNoise;
};

const ClassFigures& figuresFor(ObjectShape shape) {
    static constexpr ClassFigures car{0.95, 66, 13.8, 0.181, 0.17, 0.07};
    static constexpr ClassFigures van{0.73, 60, 8.9, 0.108, 0.39, 0.19};
    static constexpr ClassFigures lorry{0.3, 37, 5.6, 0.123, 0.67, 0.27};
    static constexpr ClassFigures pedestrian{0.98, 29, 5.2, 0.1, 0.1, 0.31};
    static constexpr ClassFigures cyclist{0.99, 20, 3.7, 0.094, 0.15, 0.53};
    switch (shape) {
    case ObjectShape::Car:
    case ObjectShape::Imported:
        return car;
    case ObjectShape::Van:
        return van;
    case ObjectShape::Lorry:
        return lorry;
    case ObjectShape::Cyclist:
        return cyclist;
    // KITTI has no bins or signs, which are taken to be as hard to detect as people.
    default:
        return pedestrian;
    }
}

constexpr double recallFadeMetres = 6;
constexpr double scoreNoise = 2.5;
constexpr double heightNoise = 0.08;
/// Heights are judged better than widths and lengths.
constexpr double tallnessNoise = 0.06;
constexpr double yawNoiseDeg = 6;
/// The error in the sensor's own heading and tilt, which all of a frame's detections share.
constexpr double poseNoiseDeg = 0.1;
/// Misses come in runs, since luck is drawn anew only this often.
constexpr int luckFrames = 4;
constexpr double falseAlarmsPerFrame = 3.8;
constexpr int falseAlarmSlots = 8;
constexpr double falseAlarmMeanScore = 0.8;
constexpr double sensorHalfViewDeg = 40.5;
constexpr double certainScore = 20;

enum class Draw : std::uint8_t { Pose, Luck, Noise, FalseAlarm };

/// One user's frame.
class SensorFrame {
public:
    SensorFrame(const User& user, std::int64_t frame, const PerceptionSettings& settings, std::vector<Detection>& out)
        : user_(user),
          frame_(frame),
          seconds_(static_cast<double>(frame) * sensorFrameSeconds),
          seed_(settings.seed),
          exact_(settings.kind == PerceptionKind::Perfect),
          pose_(poseAt(user, seconds_)),
          halfViewDeg_(std::max(sensorHalfViewDeg, user.fovHorizontalDeg / 2 + 10)),
          out_(out) {
        Random random = randomFor(Draw::Pose, 0, frame);
        const Eigen::Quaterniond error =
            toOrientation({poseNoiseDeg * random.normal(), poseNoiseDeg * random.normal(), 0});
        poseError_ = pose_.orientation * error * pose_.orientation.conjugate();
    }

    [[nodiscard]] double seconds() const { return seconds_; }

    /// `bounds` are those of its model, as stretched.
    void look(EntityId id, ObjectShape shape, const Pose& pose, const Eigen::AlignedBox3d& bounds) {
        const Eigen::Vector3d base(bounds.center().x(), bounds.min().y(), bounds.center().z());
        Detection seen{
            seconds_,      shape, certainScore, pose.position + pose.orientation * base, facing(pose.forward()).yaw,
            bounds.sizes()};
        if (exact_) return out_.push_back(seen);

        const Eigen::Vector3d local = pose_.orientation.conjugate() * (seen.position - pose_.position);
        const double range = std::hypot(local.x(), local.z());
        const double offAxis = std::abs(std::atan2(local.x(), -local.z())) - std::atan2(seen.size.z() / 2, range);
        if (degrees(offAxis) > halfViewDeg_) return;
        const ClassFigures& figures = figuresFor(shape);
        const double recall = recallAt(range, figures.nearRecall, figures.halfRange);
        if (!randomFor(Draw::Luck, id, (frame_ + id) / luckFrames).chance(recall)) return;
        seen.score = figures.nearScore - figures.scorePerMetre * range;
        report(seen, figures, id);
    }

    /// Slot n holds a phantom, or none, that stands still for n + 1 frames.
    void addFalseAlarms() {
        for (int slot = 0; !exact_ && slot < falseAlarmSlots; ++slot) {
            const std::int64_t born = frame_ - frame_ % (slot + 1);
            Random random = randomFor(Draw::FalseAlarm, slot, born);
            if (!random.chance(falseAlarmsPerFrame / falseAlarmSlots)) continue;
            RealObject phantom;
            phantom.shape = random.chance(0.6) ? ObjectShape::Car : ObjectShape::Pedestrian;
            const ClassFigures& figures = figuresFor(phantom.shape);
            const Pose then = poseAt(user_, static_cast<double>(born) * sensorFrameSeconds);
            const double bearing = facing(then.forward()).yaw + random.uniform(-halfViewDeg_, halfViewDeg_);
            Eigen::Vector3d place =
                then.position +
                toOrientation({bearing, 0, 0}) * Eigen::Vector3d(0, 0, -random.uniform(8, 1.1 * figures.halfRange));
            place.y() = 0;
            report({seconds_, phantom.shape, falseAlarmMeanScore, place, random.uniform(-180, 180),
                    boundsOf(phantom).sizes().cast<double>()},
                   figures, -slot);
        }
    }

private:
    [[nodiscard]] Random randomFor(Draw draw, std::int64_t thing, std::int64_t when) const {
        const std::uint64_t source =
            Random(seed_, 4 * static_cast<std::uint64_t>(user_.id) + static_cast<std::uint64_t>(draw)).bits();
        return Random(source + static_cast<std::uint64_t>(thing), static_cast<std::uint64_t>(when));
    }

    void report(Detection seen, const ClassFigures& figures, std::int64_t thing) {
        Random random = randomFor(Draw::Noise, thing, frame_);
        // Bell-shaped with variance 1, and far cheaper than a normal draw.
        const auto noise = [&] { return std::sqrt(6.0) * (random.uniform() + random.uniform() - 1); };
        seen.position = pose_.position + poseError_ * (seen.position - pose_.position);
        for (int axis = 0; axis < 3; ++axis) {
            seen.position[axis] += (axis == 1 ? heightNoise : figures.placeNoise) * noise();
            seen.size[axis] *= std::exp((axis == 1 ? tallnessNoise : figures.sizeNoise) * noise());
        }
        seen.yaw += yawNoiseDeg * noise();
        seen.score += scoreNoise * noise();
        out_.push_back(seen);
    }

    const User& user_;
    std::int64_t frame_;
    double seconds_;
    std::uint64_t seed_;
    bool exact_;
    Pose pose_;
    double halfViewDeg_;
    Eigen::Quaterniond poseError_;
    std::vector<Detection>& out_;
};

}  // namespace

double recallAt(double range, double nearRecall, double halfRange) {
    return nearRecall / (1 + std::exp((range - halfRange) / recallFadeMetres));
}

void detect(const Scene& scene, std::size_t user, std::int64_t frame, const PerceptionSettings& settings,
            std::vector<Detection>& detections) {
    const User& viewer = scene.users[user];
    if (settings.kind == PerceptionKind::Recorded) {
        const auto from = [&](double frames) {
            return std::ranges::lower_bound(viewer.detections.all(), frames * sensorFrameSeconds, {},
                                            &Detection::seconds);
        };
        detections.insert(detections.end(), from(static_cast<double>(frame) - 0.5),
                          from(static_cast<double>(frame) + 0.5));
        return;
    }
    SensorFrame sensor(viewer, frame, settings, detections);
    for (const RealObject& object : scene.objects) {
        if (isMapped(object) || !object.hazard || !object.isPresent(sensor.seconds())) continue;
        const Eigen::AlignedBox3f bounds = boundsOf(object);
        const Eigen::Vector3d stretch = stretchOf(object, bounds);
        sensor.look(
            object.id, object.shape, poseAt(object, sensor.seconds()),
            {bounds.min().cast<double>().cwiseProduct(stretch), bounds.max().cast<double>().cwiseProduct(stretch)});
    }
    for (const User& other : scene.users) {
        if (other.id == viewer.id) continue;
        sensor.look(other.id, ObjectShape::Pedestrian, figurePoseAt(other, sensor.seconds()),
                    boundsOf(other).cast<double>());
    }
    sensor.addFalseAlarms();
}

}  // namespace sightline
