#pragma once

#include "privacy/disturb/mechanism.h"

namespace sightline {

/// Disturbs one recording causally: one sample in, one out, with constant memory.
class Disturber {
public:
    /// Throws an InputError if these settings would leave poses with only `parts` as they are.
    /// It reads no file, so `calibration` stands for the one that `settings` names.
    explicit Disturber(const DisturbSettings& settings, PoseParts parts = {}, Calibration calibration = {});

    /// An untracked device stays untracked. `mask` and `metaguard` release nothing before the head's first pose.
    Sample disturb(const Sample& sample);

    /// The floor that it has had to assume, if any.
    [[nodiscard]] std::optional<double> guessedFloor() const { return guessedFloor_; }

private:
    void start(const Pose& pose);

    DisturbSettings settings_;
    PoseParts parts_;
    const MechanismKind* kind_;
    Calibration calibration_;
    std::unique_ptr<Mechanism> mechanism_;
    std::optional<double> guessedFloor_;
    double lastHeadHeight_ = 0;
    Sample lastTruth_;
    Sample lastRelease_;
};

/// The floor where none is given: the whole number of metres that suits a standing person with eyes at this height.
/// It is that coarse so that it says nothing of how tall they are.
double assumedFloor(double headY, double eyeHeight = typicalEyeHeight);

/// Whether the mechanism changes orientations at these settings.
bool disturbsOrientations(const DisturbSettings& settings);

}  // namespace sightline
