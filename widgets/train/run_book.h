#pragma once

#include <QObject>
#include <atomic>

#include "learning/training/train.h"
#include "learning/training/training_figures.h"
#include "widgets/common/job.h"

namespace sightline {

struct Run : RunHistory {
    std::filesystem::path folder;
    LearnedPolicy policy = {};
    bool finished = false;
    bool plotted = true;
};

/// What the Start button asks for.
struct RunOrder {
    TrainSettings settings;
    /// Runs, with rising seeds.
    int seeds = 1;
    /// In lists and legends. Without one, a run is called after its folder.
    std::string name;
    /// Each run gets a new folder in it.
    std::filesystem::path parent;
};

/// The runs that the Train workspace knows of, and the training that adds to them.
class RunBook : public QObject {
    Q_OBJECT

public:
    RunBook();

    [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }
    /// The run that is training, or that the user picked. Null while there is none.
    [[nodiscard]] const Run* current() const { return current_ < runs_.size() ? &runs_[current_] : nullptr; }
    void setCurrent(std::size_t index);
    void setPlotted(std::size_t index, bool plotted);

    /// Trains the runs in turn. A `scene` takes the place of the scenarios.
    void start(const RunOrder& order, const std::optional<Scene>& scene);
    /// Takes the current run on from its last checkpoint.
    void resume();
    void open(const std::filesystem::path& folder);
    /// Lists the runs that were left in `parent`, unplotted. One that cannot be read is left out.
    void restore(const std::filesystem::path& parent);
    /// These two change the current run's folder, and throw InputError.
    void rename(const std::string& name);
    void remove();
    void setPaused(bool paused);
    [[nodiscard]] bool isPaused() const { return paused_; }
    Job& job() { return job_; }

    /// The built-in policies, then the runs.
    [[nodiscard]] std::vector<std::string> policyChoices() const;
    /// What a command calls it: a run's folder, or a built-in policy's own name.
    [[nodiscard]] std::string sourceOf(const std::string& name) const;
    [[nodiscard]] OutputPolicy policyNamed(const std::string& name) const;

signals:
    /// Runs came, went or were renamed, or another became the current one.
    void runsChanged();
    /// What is plotted, or a run's policy, is newer.
    void recordsChanged();

private:
    /// On the worker.
    void trainRun(const Run& run, ExistingRun existing, const Progress& progress);
    Run& place(Run run);

    std::vector<Run> runs_;
    std::size_t current_ = SIZE_MAX;
    std::atomic<bool> paused_ = false;
    Job job_;
    Job restoreJob_;
};

}  // namespace sightline
