// Finds the figures in learning/perception/sensor.cpp from the recorded detections of the tuning drives, and prints
// beside each what the typical sensor gives on the same drives.
#include <fmt/format.h>

#include <QProcess>
#include <QTemporaryDir>
#include <map>

#include "core/statistics/statistics.h"
#include "learning/perception/sensor.h"
#include "learning/perception/tracker.h"
#include "scene/tracks/kitti.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/locations.h"

namespace sightline {
namespace {

/// Every other drive. The rest are only reported on.
const std::vector<std::string> tuningDrives = {"0000", "0003", "0005", "0007", "0011", "0014", "0017", "0020"};

struct FitSample {
    double range;
    std::optional<Detection> detection;
    Detection truth;
};

struct FitTally {
    std::map<ObjectShape, std::vector<FitSample>> samples;
    std::vector<double> falseScores;
    std::vector<double> tiltErrors;
    double frames = 0;
    Tally missedAgain = {0, 0};
};

void tallyDrive(const Scene& scene, PerceptionKind kind, FitTally& tally) {
    std::map<EntityId, bool> missed;
    for (std::int64_t frame = 0; frame <= std::lround(scene.duration() / sensorFrameSeconds); ++frame, ++tally.frames) {
        const double seconds = static_cast<double>(frame) * sensorFrameSeconds;
        const Eigen::Vector3d eye = poseAt(scene.users[0], seconds).position;
        std::vector<Detection> detections;
        detect(scene, 0, frame, {kind}, detections);
        std::vector<double> tilts;
        for (const RealObject& object : scene.objects) {
            if (!object.isPresent(seconds)) continue;
            const Waypoint now = waypointAt(object, seconds);
            FitSample sample{
                (now.position - eye).norm(), {}, {seconds, object.shape, 0, now.position, now.angles.yaw, object.size}};
            const auto away = [&](const Detection& each) {
                return std::sqrt(levelDistanceSquared(each.position, now.position));
            };
            const auto nearest = std::ranges::min_element(detections, {}, away);
            if (nearest != detections.end() && away(*nearest) < (object.size.x() < 1.2 ? 1 : 2.5)) {
                sample.detection = *nearest;
                tilts.push_back(degrees((nearest->position.y() - now.position.y()) / sample.range));
                detections.erase(nearest);
            }
            if (std::exchange(missed[object.id], !sample.detection)) {
                tally.missedAgain.sum += sample.detection ? 0 : 1;
                ++tally.missedAgain.count;
            }
            tally.samples[object.shape].push_back(sample);
        }
        if (tilts.size() >= 4) tally.tiltErrors.push_back(medianOf(tilts));
        for (const Detection& detection : detections) tally.falseScores.push_back(detection.score);
    }
}

double rootMeanSquare(const std::vector<double>& values) {
    return Eigen::VectorXd::Map(values.data(), std::ssize(values)).norm() / std::sqrt(values.size());
}

/// By maximum likelihood on a grid.
std::pair<double, double> fitRecall(const std::vector<FitSample>& samples) {
    std::tuple best{-std::numeric_limits<double>::infinity(), 0.0, 0.0};
    for (int percent = 1; percent < 100; ++percent) {
        for (int halfRange = 10; halfRange < 90; ++halfRange) {
            double likelihood = 0;
            for (const FitSample& sample : samples) {
                const double recall = recallAt(sample.range, percent / 100.0, halfRange);
                likelihood += std::log(sample.detection ? recall : 1 - recall);
            }
            best = std::max(best, std::tuple{likelihood, percent / 100.0, double(halfRange)});
        }
    }
    return {std::get<1>(best), std::get<2>(best)};
}

void reportClassFit(const std::string& name, const std::vector<FitSample>& samples) {
    std::vector<double> ranges, scores, places, sizes, heights, yaws;
    for (const FitSample& sample : samples) {
        if (!sample.detection) continue;
        const Detection& seen = *sample.detection;
        ranges.push_back(sample.range);
        scores.push_back(seen.score);
        places.push_back(std::sqrt(levelDistanceSquared(seen.position, sample.truth.position) / 2));
        sizes.push_back((seen.size.cwiseQuotient(sample.truth.size).array() - 1).matrix().norm() / std::sqrt(3));
        heights.push_back(seen.position.y() - sample.truth.position.y());
        yaws.push_back(std::remainder(seen.yaw - sample.truth.yaw, 180));
    }
    const auto range = Eigen::ArrayXd::Map(ranges.data(), std::ssize(ranges));
    const auto score = Eigen::ArrayXd::Map(scores.data(), std::ssize(scores));
    const double slope = -((range - range.mean()) * score).sum() / (range - range.mean()).square().sum();
    const double nearScore = score.mean() + slope * range.mean();
    const auto [nearRecall, halfRange] = fitRecall(samples);
    fmt::print("{}{{{:.2f}, {}, {:.1f}, {:.3f}, {:.2f}, {:.2f}}}; noise: score {:.1f}, height {:.2f} m, yaw {:.0f}°\n",
               name, nearRecall, halfRange, nearScore, slope, rootMeanSquare(places), rootMeanSquare(sizes),
               std::sqrt((score - nearScore + slope * range).square().mean()), rootMeanSquare(heights),
               rootMeanSquare(yaws));
    benchmark::report(name + " recall", double(scores.size()) / double(samples.size()), "");
}

}  // namespace

SIGHTLINE_BENCHMARK(perceptionFit) {
    const QTemporaryDir folder;
    const std::filesystem::path archive = test::sharedData() / "tracks/kitti.tar.xz";
    if (!exists(archive) || QProcess::execute("tar", {"-xf", archive.c_str(), "-C", folder.path()}) != 0) {
        return fmt::print("skipped: {} is missing\n", archive.string());
    }
    for (const PerceptionKind kind : {PerceptionKind::Recorded, PerceptionKind::Typical}) {
        FitTally tally;
        for (const std::string& drive : tuningDrives)
            tallyDrive(importKittiDrive(folder.path().toStdString(), drive), kind, tally);
        const std::string name = perceptionNames()[static_cast<std::size_t>(kind)] + ": ";
        for (const auto& entry : tally.samples)
            reportClassFit(name + objectShapeNames()[static_cast<std::size_t>(entry.first)], entry.second);
        benchmark::report(name + "false alarms", double(tally.falseScores.size()) / tally.frames, "a frame");
        benchmark::report(name + "their mean score", meanOf(tally.falseScores).value, "");
        benchmark::report(name + "a miss follows a miss", tally.missedAgain.sum / tally.missedAgain.count, "");
        benchmark::report(name + "tilt that a frame's detections share", rootMeanSquare(tally.tiltErrors), "°");
    }
}

}  // namespace sightline
