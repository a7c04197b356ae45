#include "widgets/privacy/signal_panel.h"

#include <fmt/format.h>

#include <QComboBox>

#include "privacy/attack/defence_trial.h"
#include "privacy/attack/signal_traces.h"
#include "privacy/defence/calibrate.h"
#include "privacy/defence/disturb_dataset.h"
#include "widgets/common/parts.h"
#include "widgets/common/plot.h"
#include "widgets/common/qt_text.h"

namespace sightline {
namespace {

Figure signalFigure(const Recording& recording, const ReadableSignal& signal, const DisturbSettings& defence,
                    const Progress& progress) {
    const Trace truth = traceOf(recording.trajectory, signal);
    const Trace released =
        traceOf(disturbRecording(recording, defence, calibrationOf(defence), progress).trajectory, signal);
    // The true signal comes last, so that noise does not bury it.
    return {.xLabel = "Time (s)",
            .yLabel = fmt::format("{} ({})", signal.name, signal.unit),
            .series = {
                {.name = "released by " + defenceLabel(defence), .x = released.times, .y = released.values, .color = 1},
                {.name = "true", .x = truth.times, .y = truth.values, .color = 0}}};
}

}  // namespace

SignalPanel::SignalPanel() : recording_(new QComboBox), signal_(new QComboBox), plot_(new Plot) {
    recording_->setObjectName("recording");
    signal_->setObjectName("signal");
    plot_->setObjectName("signals");
    for (const ReadableSignal& signal : readableSignals()) signal_->addItem(qString(signal.name));
    for (QComboBox* box : {recording_, signal_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(10);
        connect(box, &QComboBox::currentIndexChanged, this, &SignalPanel::redraw);
    }
    connect(&job_, &Job::failed, this,
            [this](const QString& message) { plot_->setFigure({.title = message.toStdString()}); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(row({recording_, signal_}));
    layout->addWidget(plot_, 1);
}

void SignalPanel::setDataset(std::shared_ptr<const Dataset> dataset) {
    dataset_ = std::move(dataset);
    recording_->clear();
    for (const Recording& recording : dataset_->recordings) recording_->addItem(qString(recording.name));
    // The first made-up person is the typical one, in whom there is least to hide.
    if (dataset_->synthetic) recording_->setCurrentIndex(1);
}

void SignalPanel::setDefence(const DisturbSettings& defence) {
    defence_ = defence;
    redraw();
}

void SignalPanel::redraw() {
    if (recording_->currentIndex() < 0) return;
    job_.startNext(
        [dataset = dataset_, recording = recording_->currentIndex(), signal = signal_->currentIndex(),
         defence = defence_](const Progress& progress) {
            return signalFigure(dataset->recordings[recording], readableSignals()[signal], defence, progress);
        },
        [this](Figure figure) { plot_->setFigure(std::move(figure)); });
}

}  // namespace sightline
