#pragma once

#include "privacy/replay/overlays.h"
#include "privacy/video/video_writer.h"

namespace sightline {

struct ExportSettings {
    /// The first three are those of ReplayView.
    enum class View { Original, Disturbed, Compensated, All };

    std::filesystem::path out;
    View view = View::Compensated;
    Overlay overlay = Overlay::None;

    SettingList describe();
    /// A .png takes one frame; .mp4 and .y4m take a clip.
    [[nodiscard]] bool isStill() const;
};

/// Writes the frames that it is given. Nothing appears on disk before `finish`.
class ViewExport {
public:
    /// Throws an InputError at once if the file cannot be written.
    ViewExport(ExportSettings settings, const ReplaySettings& replay);

    void add(const ReplayFrame& frame);
    void finish();

private:
    ExportSettings settings_;
    std::unique_ptr<VideoWriter> video_;
    cv::Mat4b still_;
};

}  // namespace sightline
