#pragma once

#include <QImage>

#include "privacy/replay/replay_scores.h"
#include "privacy/replay/view_picture.h"
#include "widgets/common/job.h"

namespace sightline {

/// A frame, ready to draw.
struct ShownFrame {
    int index = 0;
    double time = 0;
    /// By ReplayView.
    std::array<QImage, 3> pictures;
    FrameScores scores;
    double compensateMs = 0;
};

/// Opens replays and makes their frames, both off the window's thread. Only the newest request waits.
class ReplayPlayer : public QObject {
    Q_OBJECT

public:
    ReplayPlayer();

    /// The replay that is open goes on playing until this one is ready. `recording` saves reading the file.
    void open(const ReplaySettings& settings, std::optional<Trajectory> recording = {});
    /// Null until the first has opened. It is never played itself, so it may be copied.
    [[nodiscard]] const Replay* replay() const { return opened_.get(); }
    /// While `playing`, a slightly earlier frame may come instead.
    void request(double seconds, const ViewStyle& style, bool playing);

    Job& opening() { return opening_; }

signals:
    void opened();
    void frameReady(const sightline::ShownFrame& frame);
    void failed(const QString& message);

private:
    /// Only the frame job touches it.
    struct Playback {
        Replay replay;
        int latest = -1;
    };

    ReplayLoader loader_;
    std::unique_ptr<const Replay> opened_;
    std::shared_ptr<Playback> playback_;
    std::optional<std::tuple<int, ViewStyle, bool>> requested_;
    Job opening_;
    Job frames_;
};

}  // namespace sightline
