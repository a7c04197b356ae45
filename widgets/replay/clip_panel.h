#pragma once

#include <QWidget>

#include "privacy/replay/view_export.h"
#include "widgets/common/job.h"

class QLabel;

namespace sightline {

class ReplayPlayer;
class Timeline;

/// Scores or exports some seconds from the playhead on, leaving out no frame.
class ClipPanel : public QWidget {
    Q_OBJECT

public:
    ClipPanel(ReplayPlayer& player, Timeline& timeline);

    void setOverlay(Overlay overlay) { exporting_.overlay = overlay; }
    /// With no file it only scores.
    void run(const std::filesystem::path& file);
    void clearScores();
    [[nodiscard]] bool isRunning() const { return job_.isRunning(); }

signals:
    void exported(const QString& file);

private:
    ReplayPlayer& player_;
    Timeline& timeline_;
    ExportSettings exporting_;
    double start_ = 0;
    double seconds_ = 5;
    QLabel* scores_;
    Job job_;
};

}  // namespace sightline
