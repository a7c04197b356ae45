#pragma once

#include <QWidget>

#include "privacy/replay/view_export.h"
#include "widgets/common/job.h"

class QLabel;

namespace sightline {

class ReplayPlayer;
class SettingsForm;
class Timeline;

/// Scores or exports some seconds from the playhead on, leaving out no frame.
class ClipPanel : public QWidget {
    Q_OBJECT

public:
    ClipPanel(ReplayPlayer& player, Timeline& timeline);

    void setViewStyle(const ViewStyle& style) { exporting_.style = style; }
    /// With no file it only scores.
    void run(const std::filesystem::path& file);
    void clearScores();
    [[nodiscard]] bool isRunning() const { return job_.isRunning(); }

signals:
    void exported(const QString& file);

private:
    /// That of the scores that are shown, or else of frames from all over the recording.
    void goToWorstMoment();
    void startScoring(const FrameChoice& choice, const ExportSettings& exporting, const std::function<void()>& then);

    ReplayPlayer& player_;
    Timeline& timeline_;
    ExportSettings exporting_;
    bool vr180_ = false;
    double start_ = 0;
    double seconds_ = 5;
    SettingsForm* form_ = nullptr;
    QLabel* scores_;
    std::optional<double> worstTime_;
    Job job_;
};

}  // namespace sightline
