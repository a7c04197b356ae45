#pragma once

#include <map>
#include <mutex>

#include "privacy/defence/disturbance_cost.h"
#include "privacy/defence/privacy_budget.h"
#include "privacy/disturb/disturber.h"
#include "privacy/recording/dataset.h"

namespace sightline {

/// Sample for sample.
Trajectory disturbTrajectory(const Trajectory& trajectory, const DisturbSettings& settings,
                             const Progress& progress = {});

struct Disturbed {
    Trajectory trajectory;
    std::optional<double> guessedFloor;
    std::optional<double> goalBits;
};

/// With the floor that `settings` gives this recording. `calibration` stands for the one that `settings` names.
Disturbed disturbRecording(const Recording& recording, const DisturbSettings& settings, const Calibration& calibration,
                           const Progress& progress = {});

/// The devices that a table has columns for.
DeviceSet devicesOf(const TableFormat& format);

/// Each recording has its own noise. The result's notes say what was assumed and what was left undisturbed.
Dataset disturbDataset(const Dataset& dataset, const DisturbSettings& settings, const Progress& progress = {});

/// What disturbing some recordings has cost, gathered one at a time.
class DisturbTally {
public:
    explicit DisturbTally(DisturbSettings settings) : settings_(std::move(settings)) {}

    /// Any thread may call it. `order` places the recording among the others, so sums do not depend on the threads.
    void add(std::size_t order, const Trajectory& truth, const Disturbed& disturbed);
    /// With the keys of the `disturb` command.
    [[nodiscard]] Json toJson() const;
    /// What the user must be told. Synthetic recordings' floor is at 0, which is what is assumed.
    [[nodiscard]] std::vector<std::string> notes(bool synthetic) const;

private:
    struct Entry {
        DisturbanceCost cost;
        double seconds = 0;
        std::optional<double> goalBits;
        std::optional<double> guessedFloor;
        std::optional<PrivacyBudget> budget;
    };

    DisturbSettings settings_;
    std::mutex mutex_;
    std::multimap<std::size_t, Entry> entries_;
};

/// What someone who releases with these settings must be told.
std::vector<std::string> releaseNotes(const DisturbSettings& settings, const std::vector<double>& guessedFloors);

}  // namespace sightline
