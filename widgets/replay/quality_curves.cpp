#include "widgets/replay/quality_curves.h"

#include <QGridLayout>

#include "core/arithmetic/mean_of_present.h"
#include "widgets/common/plot.h"
#include "widgets/replay/replay_views.h"

namespace sightline {

QualityCurves::QualityCurves() : hands_(new Plot) {
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    figures_ = {Figure{.yLabel = "PSNR (dB)", .yMin = 5, .yMax = 45},
                Figure{.yLabel = "SSIM", .yMin = 0, .yMax = 1.05}};
    for (std::size_t i = 0; i < plots_.size(); ++i) {
        plots_[i] = new Plot(figures_[i]);
        plots_[i]->setObjectName(i == 0 ? "psnr" : "ssim");
        connect(plots_[i], &Plot::clicked, this, &QualityCurves::timeClicked);
    }
    hands_->setObjectName("hand error");
    hands_->setToolTip("How far the drawn controllers are from the real ones, and the angle between their rays");
    connect(hands_, &Plot::clicked, this, &QualityCurves::timeClicked);
    setLow(false);
    // Drawing a plot costs as much as a good part of a frame.
    redraw_.setSingleShot(true);
    redraw_.setInterval(500);
    connect(&redraw_, &QTimer::timeout, this, [this] {
        for (std::size_t i = 0; i < plots_.size(); ++i) plots_[i]->setFigure(figures_[i]);
    });
}

void QualityCurves::setLow(bool low) {
    auto* grid = qobject_cast<QGridLayout*>(layout());
    for (Plot* plot : {plots_[0], plots_[1], hands_}) grid->removeWidget(plot);
    grid->addWidget(plots_[0], 0, 0);
    grid->addWidget(plots_[1], low ? 0 : 1, low ? 1 : 0);
    grid->addWidget(hands_, 0, 2, low ? 1 : 2, 1);
    setMinimumHeight(low ? 120 : 220);
    figures_[1].xLabel = low ? "" : "Time (s)";
    plots_[1]->setFigure(figures_[1]);
}

void QualityCurves::restart(const Replay& replay) {
    duration_ = std::max(replay.timeOf(replay.frameCount() - 1), 0.1);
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
    showHands(*replay.paths(), empty);
}

std::size_t QualityCurves::pointAt(double seconds) const {
    return std::lround(std::clamp(seconds / duration_, 0.0, 1.0) * (counts_.size() - 1.0));
}

void QualityCurves::showHands(const HeadPaths& paths, Series empty) {
    hands_->setVisible(paths.handError.reach.has_value());
    std::vector<std::array<MeanOfPresent, 2>> means(counts_.size());
    for (const HeadPoses& row : paths.rows) {
        const HandError error = errorOf(row.hands, {true, paths.handError.pointingDeg.has_value()});
        means[pointAt(row.time)][0].add(error.reach);
        means[pointAt(row.time)][1].add(error.pointingDeg);
    }
    Series reach = empty;
    Series pointing = std::move(empty);
    std::tie(reach.name, reach.color) = std::pair("Reach (cm)", 3);
    std::tie(pointing.name, pointing.color) = std::pair("Pointing (°)", 4);
    for (std::size_t point = 0; point < means.size(); ++point) {
        reach.y[point] = 100 * means[point][0].mean().value_or(NAN);
        pointing.y[point] = means[point][1].mean().value_or(NAN);
    }
    hands_->setFigure({.xLabel = "Time (s)", .yLabel = "Hand error", .series = {reach, pointing}, .yMin = 0});
}

void QualityCurves::add(double seconds, const FrameScores& scores) {
    const std::size_t point = pointAt(seconds);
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
    for (Plot* plot : {plots_[0], plots_[1], hands_}) plot->setMarker(seconds);
    if (!redraw_.isActive()) redraw_.start();
}

}  // namespace sightline
