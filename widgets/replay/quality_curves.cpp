#include "widgets/replay/quality_curves.h"

#include <QHBoxLayout>

#include "widgets/common/plot.h"
#include "widgets/replay/replay_views.h"

namespace sightline {

QualityCurves::QualityCurves() {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    figures_ = {Figure{.yLabel = "PSNR (dB)", .yMin = 5, .yMax = 45},
                Figure{.yLabel = "SSIM", .yMin = 0, .yMax = 1.05}};
    for (std::size_t i = 0; i < plots_.size(); ++i) {
        plots_[i] = new Plot(figures_[i]);
        plots_[i]->setObjectName(i == 0 ? "psnr" : "ssim");
        layout->addWidget(plots_[i]);
        connect(plots_[i], &Plot::clicked, this, &QualityCurves::timeClicked);
    }
    setLow(false);
    // Drawing a plot costs as much as a good part of a frame.
    redraw_.setSingleShot(true);
    redraw_.setInterval(500);
    connect(&redraw_, &QTimer::timeout, this, [this] {
        for (std::size_t i = 0; i < plots_.size(); ++i) plots_[i]->setFigure(figures_[i]);
    });
}

void QualityCurves::setLow(bool low) {
    qobject_cast<QBoxLayout*>(layout())->setDirection(low ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    setMinimumHeight(low ? 120 : 220);
    figures_[1].xLabel = low ? "" : "Time (s)";
    plots_[1]->setFigure(figures_[1]);
}

void QualityCurves::restart(double duration) {
    duration_ = std::max(duration, 0.1);
    counts_.assign(std::clamp(static_cast<int>(4 * duration_), 2, 600), 0);
    Series empty{.y = std::vector(counts_.size(), std::nan(""))};
    for (std::size_t i = 0; i < counts_.size(); ++i) empty.x.push_back(duration_ * i / (counts_.size() - 1.0));
    for (std::size_t i = 0; i < plots_.size(); ++i) {
        figures_[i].series = {empty, empty};
        figures_[i].series[0].name = "Disturbed";
        figures_[i].series[0].color = colorOf(ReplayView::Disturbed);
        figures_[i].series[1].name = "Compensated";
        figures_[i].series[1].color = colorOf(ReplayView::Compensated);
        plots_[i]->setFigure(figures_[i]);
    }
}

void QualityCurves::add(double seconds, const FrameScores& scores) {
    const std::size_t point = std::lround(std::clamp(seconds / duration_, 0.0, 1.0) * (counts_.size() - 1.0));
    const int count = ++counts_[point];
    for (int view = 0; view < 2; ++view) {
        const PictureScore& score = view == 0 ? scores.disturbed : scores.compensated;
        const std::array values{std::min(score.psnr, highestCountedPsnr), score.ssim};
        for (std::size_t i = 0; i < figures_.size(); ++i) {
            double& mean = figures_[i].series[view].y[point];
            mean = count == 1 ? values[i] : mean + (values[i] - mean) / count;
        }
    }
    figures_[0].yMax = std::max(*figures_[0].yMax, figures_[0].series[1].y[point]);
    for (Plot* plot : plots_) plot->setMarker(seconds);
    if (!redraw_.isActive()) redraw_.start();
}

}  // namespace sightline
