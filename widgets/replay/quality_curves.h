#pragma once

#include <QTimer>
#include <QWidget>

#include "core/figure/figure.h"
#include "privacy/replay/replay_scores.h"

namespace sightline {

class Plot;

/// PSNR and SSIM over the recording, filled in as frames are shown, and the error of the hands. It keeps a fixed number
/// of points, however long that is.
class QualityCurves : public QWidget {
    Q_OBJECT

public:
    QualityCurves();

    /// One plot beside the other, instead of above it, which leaves more height to the pictures.
    void setLow(bool low);
    void restart(const Replay& replay);
    void add(double seconds, const FrameScores& scores);

signals:
    void timeClicked(double seconds);

private:
    [[nodiscard]] std::size_t pointAt(double seconds) const;
    void showHands(const HeadPaths& paths, Series empty);

    Plot* hands_;
    std::array<Plot*, 2> plots_{};
    std::array<Figure, 2> figures_;
    /// The frames averaged into each point.
    std::vector<int> counts_;
    double duration_ = 1;
    QTimer redraw_;
};

}  // namespace sightline
