#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sightline {

struct Setting;

/// Its functions are in privacy/defence, so that the disturber itself needs only the values.
struct DisturbSettings {
    /// A name from `mechanisms()`.
    std::string mechanism = "mask";
    /// The floor's height in the recording, in metres. Empty: see `assumedFloor`.
    std::optional<double> floor;
    /// Items such as "City=25", for a folder whose scenes have different floors.
    std::vector<std::string> floors;
    /// Empty: the system seeds each recording anew.
    std::optional<std::uint64_t> seed;

    /// mask
    double strength = 1;
    std::filesystem::path calibration;
    bool keepGaps = false;

    /// ar and metaguard. Empty: the mechanism's own default.
    std::optional<double> epsilon;
    double weight = 0.3;
    double sensitivity = 1;
    double turnSensitivityDeg = 90;

    /// gaussian
    double sigma = 0.05;
    double turnSigmaDeg = 5;

    /// ar and gaussian
    bool orientations = false;

    std::vector<Setting> describe();

    /// Only the settings that the chosen mechanism uses.
    std::vector<Setting> describeRelevant();

    /// These settings with `floor` taken from `floors`, where an item is named by a word of `recordingName`.
    [[nodiscard]] DisturbSettings forRecording(const std::string& recordingName) const;
};

/// Sets the one setting that trades privacy for cost in the chosen mechanism: strength, epsilon or sigma.
DisturbSettings withLevel(DisturbSettings settings, double level);

}  // namespace sightline
