#pragma once

#include "core/settings/settings.h"
#include "privacy/replay/replay_scores.h"
#include "privacy/replay/view_picture.h"

namespace sightline {

struct ExportSettings {
    /// The first three are those of ReplayView.
    enum class View { Original, Disturbed, Compensated, All };

    std::filesystem::path out;
    View view = View::Compensated;
    /// With all three views, each is labelled.
    ViewStyle style;

    SettingList describe();
    /// A .png takes one frame; .mp4 and .y4m take a clip.
    [[nodiscard]] bool isStill() const;
};

/// Scores the chosen frames, and exports them too if `exporting` names a file. That appears only once it is whole.
ReplayScores scoreAndExport(Replay& replay, const FrameChoice& choice, const ExportSettings& exporting,
                            const ExtraScores& extras, const Progress& progress = {});

}  // namespace sightline
