#include "learning/perception/tracker.h"

#include <algorithm>

namespace sightline {
namespace {

struct MotionFigures {
    /// Standard deviations, in metres and seconds.
    double firstSpeed;
    double acceleration;
    double measuredPlace;
    /// A detection is real with the chance sigmoid(scoreSlope × (score − evenScore)).
    double evenScore;
    double scoreSlope;
};

constexpr MotionFigures vehicleMotion{9, 5, 0.25, 2.9, 0.65};
constexpr MotionFigures personMotion{2, 2.5, 0.15, 2.7, 1.45};

constexpr double confidenceFadeSeconds = 0.7;
constexpr double lostAfterSeconds = 1;
constexpr double lostBelowConfidence = 0.02;
/// A detection may join a track within this many standard deviations.
constexpr double gateDeviations = 4;
/// The share of the way to each detection that height, size and heading go.
constexpr double shapeGain = 0.5;

bool isVehicle(ObjectShape shape) {
    return shape == ObjectShape::Car || shape == ObjectShape::Van || shape == ObjectShape::Lorry ||
           shape == ObjectShape::Imported;
}

const MotionFigures& motionOf(const TrackedObject& track) {
    return track.vehicle ? vehicleMotion : personMotion;
}

double innovationVariance(const TrackedObject& track) {
    return track.covariance(0, 0) + motionOf(track).measuredPlace * motionOf(track).measuredPlace;
}

void believe(TrackedObject& track, const Detection& detection) {
    const MotionFigures& motion = motionOf(track);
    track.confidence +=
        (1 - track.confidence) / (1 + std::exp(motion.scoreSlope * (motion.evenScore - detection.score)));
    track.unseenSeconds = 0;
}

void absorb(TrackedObject& track, const Detection& detection) {
    const Eigen::Vector2d gain = track.covariance.col(0) / innovationVariance(track);
    const Eigen::Vector3d surprise = detection.position - track.position;
    track.position += surprise.cwiseProduct(Eigen::Vector3d(gain[0], shapeGain, gain[0]));
    track.velocity += surprise.cwiseProduct(Eigen::Vector3d(gain[1], 0, gain[1]));
    track.covariance -= (gain * track.covariance.row(0)).eval();
    track.size += shapeGain * (detection.size - track.size);
    // Detectors confuse front and back, which gives the same box.
    track.yaw += shapeGain * std::remainder(detection.yaw - track.yaw, 180);
    believe(track, detection);
}

TrackedObject startTrack(const Detection& detection) {
    TrackedObject track{.vehicle = isVehicle(detection.shape),
                        .position = detection.position,
                        .yaw = detection.yaw,
                        .size = detection.size};
    track.covariance.diagonal() = Eigen::Array2d(motionOf(track).measuredPlace, motionOf(track).firstSpeed).square();
    believe(track, detection);
    return track;
}

}  // namespace

void Tracker::predict(double elapsed) {
    const Eigen::Matrix2d step{{1, elapsed}, {0, 1}};
    const double fade = std::exp(-elapsed / confidenceFadeSeconds);
    for (TrackedObject& track : tracks_) {
        const Eigen::Vector2d push = motionOf(track).acceleration * Eigen::Vector2d(elapsed * elapsed / 2, elapsed);
        track.position += track.velocity * elapsed;
        track.covariance = step * track.covariance * step.transpose() + push * push.transpose();
        track.confidence *= fade;
        track.unseenSeconds += elapsed;
    }
    std::erase_if(tracks_, [](const TrackedObject& track) {
        // Seen only once and then missed, it has no speed to go by, and would take its neighbours' detections.
        const bool adrift = track.covariance(0, 0) > 4;
        return adrift || track.unseenSeconds > lostAfterSeconds || track.confidence < lostBelowConfidence;
    });
}

void Tracker::correct(std::span<const Detection> detections) {
    struct Match {
        double cost;
        std::size_t track;
        std::size_t detection;
    };
    thread_local std::vector<Match> matches;
    matches.clear();
    for (std::size_t track = 0; track < tracks_.size(); ++track) {
        const double variance = innovationVariance(tracks_[track]);
        for (std::size_t detection = 0; detection < detections.size(); ++detection) {
            const double squared = levelDistanceSquared(tracks_[track].position, detections[detection].position);
            if (squared > gateDeviations * gateDeviations * variance ||
                tracks_[track].vehicle != isVehicle(detections[detection].shape))
                continue;
            // Minus the log likelihood, so that a sure track wins over a vague one.
            matches.push_back({squared / variance / 2 + std::log(variance), track, detection});
        }
    }
    std::ranges::stable_sort(matches, {}, &Match::cost);
    std::vector<bool> trackTaken(tracks_.size());
    std::vector<bool> detectionTaken(detections.size());
    for (const Match& match : matches) {
        if (trackTaken[match.track] || detectionTaken[match.detection]) continue;
        trackTaken[match.track] = detectionTaken[match.detection] = true;
        absorb(tracks_[match.track], detections[match.detection]);
    }
    for (std::size_t detection = 0; detection < detections.size(); ++detection) {
        if (!detectionTaken[detection]) tracks_.push_back(startTrack(detections[detection]));
    }
}

}  // namespace sightline
