#include "privacy/defence/calibrate.h"

#include <fmt/format.h>

#include "core/arithmetic/median.h"
#include "core/arithmetic/rotations.h"
#include "core/files/json.h"
#include "core/process/parallel.h"
#include "privacy/defence/disturb_dataset.h"

namespace sightline {
namespace {

constexpr const char* calibrationFormat = "sightline-calibration";

/// Position, then the quaternion's coefficients.
using PoseNumbers = Eigen::Vector<double, 7>;

/// The head's own position is its place in the world.
std::optional<PoseNumbers> meanPosture(const Trajectory& trajectory, Device device) {
    PoseNumbers sum = PoseNumbers::Zero();
    int count = 0;
    for (const Sample& sample : trajectory.samples) {
        const std::optional<Pose>& head = sample.poses[Head];
        const std::optional<Pose>& pose = sample.poses[device];
        if (!head || !pose) continue;
        const Eigen::Quaterniond bodyFromWorld = headingOf(head->orientation).conjugate();
        sum.head<3>() += device == Head ? head->position : bodyFromWorld * (pose->position - head->position);
        sum.tail<4>() += signedLike(bodyFromWorld * pose->orientation).coeffs();
        ++count;
    }
    return count > 0 ? std::optional<PoseNumbers>(sum / count) : std::nullopt;
}

Pose medianPose(const std::vector<PoseNumbers>& poses) {
    PoseNumbers median;
    for (int i = 0; i < median.size(); ++i) {
        std::vector<double> values;
        values.reserve(poses.size());
        for (const PoseNumbers& pose : poses) values.push_back(pose[i]);
        median[i] = medianOf(std::move(values));
    }
    return {median.head<3>(), Eigen::Quaterniond(median.tail<4>()).normalized()};
}

Eigen::Vector3d readTriple(const JsonNode& node, double limit) {
    const std::vector<JsonNode> items = node.items(3);
    if (items.size() != 3) node.fail("expected three numbers");
    return {items[0].number(-limit, limit), items[1].number(-limit, limit), items[2].number(-limit, limit)};
}

Calibration medianPosture(const Dataset& population, const DisturbSettings& floors) {
    // With fewer, the median is close to being one person's posture.
    constexpr std::size_t fewestRecordings = 5;
    Calibration calibration;
    for (const Device device : allDevices) {
        std::vector<PoseNumbers> means;
        for (const Recording& recording : population.recordings) {
            std::optional<PoseNumbers> mean = meanPosture(recording.trajectory, device);
            if (!mean || !recording.trajectory.parts.positions) continue;
            const std::optional<double> floor = floors.forRecording(recording.name).floor;
            if (!floor) throw InputError(fmt::format("give the floor of {} with --floor or --floors", recording.name));
            if (device == Head) mean->y() -= *floor;
            means.push_back(*mean);
        }
        if (means.size() >= fewestRecordings) {
            calibration.posture[device] = medianPose(means);
        } else if (device == Head) {
            throw InputError(
                fmt::format("a calibration needs the head's position in at least {} recordings", fewestRecordings));
        }
    }
    calibration.eyeHeight = std::exchange(calibration.posture[Head].position, Eigen::Vector3d::Zero()).y();
    if (calibration.eyeHeight < 0.3 || calibration.eyeHeight > 2.5) {
        throw InputError(
            fmt::format("the typical eyes are {:.2f} m above that floor; check it", calibration.eyeHeight));
    }
    return calibration;
}

/// The head's offset and turn, then the hands'.
Eigen::Array4d maskCost(const Dataset& population, const DisturbSettings& settings, const Calibration& calibration,
                        const Progress& progress) {
    constexpr int seeds = 3;
    std::vector<DisturbanceCost> costs(seeds * population.recordings.size());
    parallelFor(static_cast<int>(costs.size()), [&](int i) {
        progress.throwIfCancelled();
        const Recording& recording = population.recordings[i / seeds];
        DisturbSettings seeded = settings;
        seeded.seed = 1 + i % seeds;
        costs[i] = measureCost(recording.trajectory, disturbRecording(recording, seeded, calibration).trajectory);
    });
    MeanCost sum;
    for (const DisturbanceCost& cost : costs) sum.add(cost);
    const DisturbanceCost mean = sum.mean();
    return {mean.headOffset.value_or(0), mean.headTurnDeg.value_or(0), mean.handOffset.value_or(0),
            mean.handTurnDeg.value_or(0)};
}

}  // namespace

Calibration calibrate(const Dataset& population, const DisturbSettings& floors, const Progress& progress) {
    const Calibration median = medianPosture(population, floors);
    using Change = std::function<void(Calibration&)>;
    const std::array<Change, 4> changes{[&](Calibration& own) { own.eyeHeight = median.eyeHeight; },
                                        [&](Calibration& own) { own.posture[Head] = median.posture[Head]; },
                                        [&](Calibration& own) {
                                            for (const Device hand : bothHands)
                                                own.posture[hand].position = median.posture[hand].position;
                                        },
                                        [&](Calibration& own) {
                                            for (const Device hand : bothHands)
                                                own.posture[hand].orientation = median.posture[hand].orientation;
                                        }};
    Calibration best;
    const Eigen::Array4d usual = maskCost(population, floors, best, progress);
    Eigen::Array4d lowest = usual;
    for (int part = 0; part < std::ssize(changes); ++part) {
        progress.report((part + 1.0) / (changes.size() + 1), "Trying the calibration");
        Calibration tried = best;
        changes[part](tried);
        const Eigen::Array4d cost = maskCost(population, floors, tried, progress);
        // Each part answers for its own cost, and may move the others only by as much as another seed would.
        constexpr double seedNoise = 1.002;
        if (cost[part] >= lowest[part] || (cost > seedNoise * usual).any()) continue;
        best = tried;
        lowest = cost;
    }
    return best;
}

Calibration loadCalibration(const std::filesystem::path& file) {
    const JsonNode root = JsonNode::read(file, megabyte);
    root.requireFormat(calibrationFormat, 1);
    Calibration calibration;
    calibration.eyeHeight = root["eye_height"].number(0.3, 2.5);
    for (const Device device : allDevices) {
        const JsonNode node = root[std::string(deviceNames[device])];
        const Eigen::Vector3d angles = readTriple(node["yaw_pitch_roll"], 180);
        calibration.posture[device].orientation = toOrientation({angles[0], angles[1], angles[2]});
        if (device != Head) calibration.posture[device].position = readTriple(node["position"], 2);
    }
    return calibration;
}

Calibration calibrationOf(const DisturbSettings& settings) {
    return settings.calibration.empty() ? Calibration() : loadCalibration(settings.calibration);
}

void saveCalibration(const std::filesystem::path& file, const Calibration& calibration) {
    Json json = versionedJson(calibrationFormat, 1);
    json["eye_height"] = calibration.eyeHeight;
    for (const Device device : allDevices) {
        const Pose& pose = calibration.posture[device];
        const Angles angles = toAngles(pose.orientation);
        Json& node = json[std::string(deviceNames[device])];
        if (device != Head) node["position"] = {pose.position.x(), pose.position.y(), pose.position.z()};
        node["yaw_pitch_roll"] = {angles.yaw, angles.pitch, angles.roll};
    }
    writeJsonFile(file, json);
}

}  // namespace sightline
