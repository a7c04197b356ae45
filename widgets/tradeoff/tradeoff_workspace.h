#pragma once

#include "privacy/sweep/sweep_settings.h"
#include "widgets/common/job.h"
#include "widgets/common/workspace.h"
#include "widgets/tradeoff/tradeoff_figures.h"

class QComboBox;
class QLabel;

namespace sightline {

class Plot;
class SettingsForm;

/// Runs a sweep, and plots privacy against picture quality as its rows come in.
class TradeoffWorkspace : public Workspace {
    Q_OBJECT

public:
    /// A small sweep of synthetic people, whose first points come within seconds.
    static SweepSettings example();

    /// It starts on `settings` at once.
    explicit TradeoffWorkspace(SweepSettings settings = example());

    std::string command() override;
    /// A folder of recordings is swept. A stored sweep, as its folder or its sweep.json, is shown.
    bool openPath(const std::filesystem::path& path) override;
    [[nodiscard]] QString unsavedWork() const override;
    [[nodiscard]] const SweepResult& result() const { return result_; }

signals:
    /// A point was clicked.
    void replayRequested(const sightline::ReplaySettings& settings);

private:
    /// False, with a message, while a sweep that the user started is running.
    bool mayReplaceResult();
    void run();
    void openStored(const std::filesystem::path& folder);
    void showResult();
    void replayPoint(const SweepFigure& shown, int series, int index);

    SweepSettings settings_;
    /// Those that `result_` was measured with.
    SweepSettings measured_;
    SweepResult result_;
    int runs_ = 0;
    SettingsForm* form_;
    QComboBox* measure_;
    QComboBox* mechanism_;
    QLabel* summary_;
    /// The trade-off, then one mechanism by level, world and view.
    std::array<Plot*, 4> plots_{};
    std::array<SweepFigure, 4> figures_;
    Job job_;
};

}  // namespace sightline
