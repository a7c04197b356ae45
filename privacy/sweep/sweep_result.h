#pragma once

#include "core/settings/settings.h"
#include "privacy/attack/cross_validation.h"
#include "privacy/replay/hand_error.h"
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

    /// Against an attacker who has learnt from the disturbed motion. This and all below are means over the seeds.
    Estimate reidentification;
    double headOffset = 0;
    MeanQuality disturbed;
    MeanQuality compensated;
    HandError hands = {};
    /// The one that named most people under any seed.
    std::string attacker = {};
    /// The highest re-identification less the lowest, over the seeds.
    double seedRange = 0;
    /// Digests of the calibration or the user's own defence, and of the world, as they were when it was measured.
    std::string defenceDigest = {};
    std::string worldDigest = {};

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
    /// The rates are of whole recordings, not of single seconds.
    bool wholeRecordings = false;

    /// All but the rows.
    SettingList describe();
};

/// For each defence, its rows with the automatic margin averaged over the worlds. The rest is as in the first of them.
std::vector<SweepRow> meansOverWorlds(const std::vector<SweepRow>& rows);

/// The indices of the points that no other beats in both re-identification and `quality`, of which more is better, from
/// the most private to the best.
std::vector<std::size_t> bestFrontier(const std::vector<SweepRow>& points,
                                      const std::function<double(const SweepRow&)>& quality);

}  // namespace sightline
