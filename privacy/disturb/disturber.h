#pragma once

#include "privacy/disturb/mechanism.h"

namespace sightline {

/// Disturbs one recording causally: one sample in, one out, with constant memory.
class Disturber {
public:
    /// Throws an InputError if these settings would leave poses with only `parts` as they are.
    /// It reads no file, so `calibration` stands for the one that `settings` names. `mask` shows the `devices` from
    /// the start, so as not to tell when they were first tracked, and any other from its first pose.
    explicit Disturber(const DisturbSettings& settings, PoseParts parts = {}, Calibration calibration = {},
                       DeviceSet devices = {});

    /// `mask` fills gaps in tracking unless told to keep them; with the others an untracked device stays untracked.
    /// `mask` and `metaguard` release nothing before the head's first pose.
    Sample disturb(const Sample& sample);

    /// The floor that it has had to assume, if any.
    [[nodiscard]] std::optional<double> guessedFloor() const { return guessedFloor_; }
    /// See `Mechanism::goalBits`.
    [[nodiscard]] std::optional<double> goalBits() const { return mechanism_ ? mechanism_->goalBits() : std::nullopt; }

private:
    void start(const Pose& pose);

    DisturbSettings settings_;
    PoseParts parts_;
    const MechanismKind* kind_;
    Calibration calibration_;
    DeviceSet devices_;
    std::unique_ptr<Mechanism> mechanism_;
    std::optional<double> guessedFloor_;
    double lastHeadHeight_ = 0;
};

/// The floor where none is given: 0 if eyes can be this high above that, and otherwise the whole number of metres that
/// suits a standing person. It is that coarse so that it says nothing of how tall they are.
double assumedFloor(double headY, double eyeHeight = typicalEyeHeight);

/// Whether the mechanism changes orientations at these settings.
bool disturbsOrientations(const DisturbSettings& settings);

}  // namespace sightline
