#include "widgets/tradeoff/tradeoff_workspace.h"

#include <QComboBox>
#include <QPushButton>

#include "core/base/error.h"
#include "privacy/sweep/sweep.h"
#include "privacy/sweep/sweep_store.h"
#include "widgets/common/parts.h"
#include "widgets/common/plot.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/settings_form.h"

namespace sightline {

SweepSettings TradeoffWorkspace::example() {
    SweepSettings settings;
    settings.mechanisms = {"mask", "ar"};
    settings.worlds = {"office"};
    settings.replay.size = "480x270";
    settings.recordingsPerWorld = 1;
    settings.frames = 4;
    settings.seeds = 1;
    return settings;
}

TradeoffWorkspace::TradeoffWorkspace(SweepSettings settings)
    : settings_(std::move(settings)),
      form_(new SettingsForm(settings_.describe())),
      measure_(new QComboBox),
      mechanism_(new QComboBox),
      summary_(plainLabel({}, TextRole::Hint)) {
    QPushButton* start =
        primaryButton("Run sweep", "play", "Rows that the results folder already holds are not measured again");
    QPushButton* save = button("Save figures…", "save", "Every figure as PDF, SVG and PNG, with its data as CSV");
    QPushButton* open = button("Open a stored sweep…", "open", "Show the results that a folder holds");
    measure_->addItems({"PSNR", "SSIM", "Reach", "Pointing"});
    measure_->setObjectName("measure");
    mechanism_->setObjectName("detail");
    mechanism_->setToolTip("The mechanism that the small plots show");
    mechanism_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    const std::array names{"tradeoff", "by level", "by world", "by view"};
    for (std::size_t i = 0; i < plots_.size(); ++i) {
        plots_[i] = new Plot;
        plots_[i]->setObjectName(names[i]);
        connect(plots_[i], &Plot::pointClicked, this,
                [this, i](int series, int index) { replayPoint(figures_[i], series, index); });
    }
    QWidget* details = column({plots_[1], plots_[2], plots_[3]});
    details->setMaximumWidth(380);
    QWidget* bar = row({summary_, plainLabel("Against"), measure_, plainLabel("Details of"), mechanism_}, 0);
    arrange(column({card("Sweep", column({row({start, save}), open, new JobBar(job_), form_})), nullptr}),
            card({}, column({bar, row({plots_[0], details}, 0)}, 1)));
    details->setMinimumWidth(290);

    connect(start, &QPushButton::clicked, this, &TradeoffWorkspace::run);
    connect(save, &QPushButton::clicked, this, [this] {
        const std::filesystem::path folder = askFolder(this, "Save the figures");
        if (!folder.empty()) attempt(this, [&] { saveSweepFigures(result_, folder); });
    });
    connect(open, &QPushButton::clicked, this, [this] {
        const std::filesystem::path folder = askFolder(this, "Open a stored sweep");
        if (!folder.empty()) openStored(folder);
    });
    for (QComboBox* box : {measure_, mechanism_})
        connect(box, &QComboBox::currentIndexChanged, this, &TradeoffWorkspace::showResult);
    run();
}

std::string TradeoffWorkspace::command() {
    return commandLineFor("sweep", settings_.describe(), SweepSettings().describe());
}

bool TradeoffWorkspace::openPath(const std::filesystem::path& path) {
    if (const auto folder = path.filename() == "sweep.json" ? path.parent_path() : path; holdsSweep(folder)) {
        openStored(folder);
        return true;
    }
    if (!std::filesystem::is_directory(path)) return false;
    if (!mayReplaceResult()) return true;
    settings_.recordings = path;
    form_->refresh();
    run();
    return true;
}

QString TradeoffWorkspace::unsavedWork() const {
    const bool wouldBeLost = !measured_.recordings.empty() && measured_.out.empty() && !result_.rows.empty();
    return wouldBeLost ? "The sweep has no results folder, so its rows are not saved." : "";
}

bool TradeoffWorkspace::mayReplaceResult() {
    // The first run is the example that the workspace opens on.
    if (!job_.isRunning() || runs_ <= 1) return true;
    showError(this, "A sweep is still running. Let it finish, or cancel it first.");
    return false;
}

void TradeoffWorkspace::openStored(const std::filesystem::path& folder) {
    if (!mayReplaceResult()) return;
    attempt(this, [&] {
        SweepResult stored = readSweep(folder);
        if (stored.rows.empty()) throw InputError(folder, "this sweep was stopped before its first row");
        measured_ = readSweepSettings(folder);
        measured_.out = folder;
        result_ = std::move(stored);
        ++runs_;
        job_.cancel();
        showResult();
    });
}

void TradeoffWorkspace::run() {
    if (!mayReplaceResult()) return;
    summary_->setText("Measuring…");
    const auto show = [this, run = ++runs_, settings = settings_](const SweepResult& result) {
        if (run != runs_) return;
        measured_ = settings;
        result_ = result;
        showResult();
    };
    job_.start(
        [this, show, settings = settings_](const Progress& progress) {
            return runSweep(settings, progress,
                            [&](const SweepResult& result) { job_.post([show, result] { show(result); }); });
        },
        show);
}

void TradeoffWorkspace::showResult() {
    if (result_.rows.empty()) return;
    QStringList names;
    for (const SweepRow& row : result_.rows) names << qString(row.mechanism);
    names.removeDuplicates();
    const QSignalBlocker quiet(mechanism_);
    const QString chosen = names.contains(mechanism_->currentText()) ? mechanism_->currentText() : names.front();
    mechanism_->clear();
    mechanism_->addItems(names);
    mechanism_->setCurrentText(chosen);

    const auto measure = static_cast<QualityMeasure>(measure_->currentIndex());
    const std::string mechanism = chosen.toStdString();
    figures_ = {tradeoffFigure(result_, measure), qualityByLevelFigure(result_, mechanism, measure),
                qualityByWorldFigure(result_, mechanism, measure), qualityByViewFigure(result_, mechanism, measure)};
    for (std::size_t i = 0; i < plots_.size(); ++i) plots_[i]->setFigure(figures_[i].figure);
    plots_[3]->setVisible(
        std::ranges::any_of(result_.rows, [](const SweepRow& row) { return row.renderedFovDeg.has_value(); }));
    summary_->setText(figures_[0].rows.empty()
                          ? "This sweep has no such measure."
                          : QString("Lower and further %1 is better. Numbers are levels. Click a point to replay it.")
                                .arg(measure >= QualityMeasure::Reach ? "left" : "right"));
}

void TradeoffWorkspace::replayPoint(const SweepFigure& shown, int series, int index) {
    if (series >= std::ssize(shown.rows)) return;
    ReplaySettings settings = shown.rows[series].at(index).replaySettings(measured_.replay);
    settings.mappingFile = measured_.reading.mappingFile;
    // A stored sweep may name its recordings from the folder in which it was run.
    const std::filesystem::path besideResults = measured_.out / ".." / settings.recording;
    if (!settings.recording.empty() && !exists(settings.recording) && exists(besideResults))
        settings.recording = besideResults.lexically_normal();
    emit replayRequested(settings);
    emit showWorkspace("replay");
}

}  // namespace sightline
