#pragma once

#include "core/settings/settings.h"
#include "privacy/attack/cross_validation.h"
#include "privacy/replay/replay_settings.h"

namespace sightline {

struct MeanQuality {
    double psnr = 0;
    double ssim = 0;
};

/// One defence in one world.
struct SweepRow {
    std::string mechanism;
    double level = 0;
    std::string world;
    /// Empty: the automatic margin.
    std::optional<double> renderedFovDeg;
    /// The first of those replayed. Empty for the synthetic walker.
    std::filesystem::path recording;

    /// Per window, against an attacker who has learnt from the disturbed motion.
    Estimate reidentification;
    double headOffset = 0;
    MeanQuality disturbed;
    MeanQuality compensated;

    SettingList describe();
    /// `shared` with this row's own settings.
    [[nodiscard]] ReplaySettings replaySettings(ReplaySettings shared) const;
};

struct SweepResult {
    bool synthetic = false;
    /// False if nobody has two recordings, so that the attacker could only be tested within them.
    bool acrossRecordings = true;
    double chance = 0;
    /// With no defence.
    double rawRate = 0;
    std::vector<SweepRow> rows;
    /// Rows that an earlier run had finished.
    int resumed = 0;

    /// All but the rows.
    SettingList describe();
};

/// For each defence, its rows with the automatic margin averaged over the worlds. The rest is as in the first of them.
std::vector<SweepRow> meansOverWorlds(const std::vector<SweepRow>& rows);

/// The indices of the points that no other beats in both re-identification and `quality` after compensation, from the
/// most private to the best picture.
std::vector<std::size_t> bestFrontier(const std::vector<SweepRow>& points, double MeanQuality::*quality);

}  // namespace sightline
