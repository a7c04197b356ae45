#include "widgets/train/run_book.h"

#include <fmt/format.h>

#include "learning/training/run_folder.h"

#include "core/base/error.h"
#include "scene/project/project_file.h"

namespace sightline {

namespace {

Run readRun(const std::filesystem::path& folder) {
    Run run{readRunHistory(folder), canonical(folder), readLearnedPolicy(folder)};
    run.finished = isWholeRun(run.settings, run.records);
    return run;
}

}  // namespace

RunBook::RunBook() {
    connect(&job_, &Job::runningChanged, this, [this](bool running) { paused_ = paused_ && running; });
}

void RunBook::setCurrent(std::size_t index) {
    if (std::exchange(current_, index) != index) emit runsChanged();
}

void RunBook::setPlotted(std::size_t index, bool plotted) {
    runs_.at(index).plotted = plotted;
    emit recordsChanged();
}

Run& RunBook::place(Run run) {
    current_ = std::ranges::find(runs_, run.folder, &Run::folder) - runs_.begin();
    if (current_ < runs_.size()) {
        run.name = runs_[current_].name;
        return runs_[current_] = std::move(run);
    }
    // Policies are chosen by name.
    const std::string wanted = run.name;
    const auto taken = [&] {
        return std::ranges::count(policyNames(), run.name) + std::ranges::count(runs_, run.name, &Run::name) > 0;
    };
    for (int number = 2; taken(); ++number) run.name = fmt::format("{} {}", wanted, number);
    return runs_.emplace_back(std::move(run));
}

void RunBook::start(const RunOrder& order, const std::optional<Scene>& scene) {
    job_.start(
        [this, order, scene](const Progress& progress) {
            TrainSettings settings = order.settings;
            const double share = 1.0 / order.seeds;
            for (int index = 0; index < order.seeds; ++index, ++settings.seed) {
                const std::filesystem::path folder = unusedRunFolder(weakly_canonical(absolute(order.parent)));
                if (scene && index == 0) {
                    requirePlayable("The open scene", *scene);
                    settings.scenarios = {folder / "scene.json"};
                    writeProject(settings.scenarios.front(), *scene);
                }
                const std::string name = order.name.empty() ? folder.filename().string() : order.name;
                trainRun({{name, settings, {}}, folder}, ExistingRun::Refuse,
                         progress.part(index * share, (index + 1) * share));
            }
        },
        [] {});
}

void RunBook::resume() {
    job_.start([this, run = Run{{current()->name, current()->settings, {}}, current()->folder}](
                   const Progress& progress) { trainRun(run, ExistingRun::Resume, progress); },
               [] {});
}

void RunBook::trainRun(const Run& run, ExistingRun existing, const Progress& progress) {
    TrainOptions options{run.folder, existing, {}, {}, existing == ExistingRun::Resume ? "" : run.name};
    bool first = true;
    options.onRound = [&](std::span<const ExchangeRecord> records, const LearnedPolicy& policy) {
        // The run is listed only now, so that one whose settings were refused never appears.
        job_.post([this, run, first = std::exchange(first, false),
                   records = std::vector(records.begin(), records.end()), policy] {
            Run& listed = first ? place(run) : *std::ranges::find(runs_, run.folder, &Run::folder);
            listed.records.insert(listed.records.end(), records.begin(), records.end());
            listed.policy = policy;
            listed.finished = isWholeRun(listed.settings, listed.records);
            if (first || listed.finished) emit runsChanged();
            emit recordsChanged();
        });
        while (paused_ && !progress.isCancelled()) std::this_thread::sleep_for(std::chrono::milliseconds(30));
    };
    train(run.settings, options, progress);
}

void RunBook::open(const std::filesystem::path& folder) {
    job_.startNext([folder](const Progress&) { return readRun(folder); },
                   [this](Run run) {
                       place(std::move(run));
                       emit runsChanged();
                       emit recordsChanged();
                   });
}

void RunBook::restore(const std::filesystem::path& parent) {
    restoreJob_.start(
        [parent](const Progress& progress) {
            std::vector<Run> runs;
            for (const std::filesystem::path& folder : runFoldersIn(parent)) {
                progress.throwIfCancelled();
                try {
                    runs.push_back(readRun(folder));
                } catch (const InputError&) {
                    // Opening it by hand says what is wrong.
                }
            }
            return runs;
        },
        [this](std::vector<Run> runs) {
            const std::size_t current = current_ < runs_.size() ? current_ : SIZE_MAX;
            for (Run& run : runs) {
                if (std::ranges::count(runs_, run.folder, &Run::folder) == 0) place(std::move(run)).plotted = false;
            }
            current_ = current;
            if (!runs.empty()) emit runsChanged();
        });
}

void RunBook::rename(const std::string& name) {
    Run& run = runs_.at(current_);
    if (name == run.name) return;
    if (name.empty()) throw InputError("A run needs a name.");
    if (std::ranges::count(policyChoices(), name) > 0)
        throw InputError(fmt::format("Another policy is called {}.", name));
    renameRun(run.folder, name);
    run.name = name;
    emit runsChanged();
    emit recordsChanged();
}

void RunBook::remove() {
    deleteRun(runs_.at(current_).folder);
    runs_.erase(runs_.begin() + static_cast<std::ptrdiff_t>(current_));
    current_ = runs_.size() - 1;
    emit runsChanged();
    emit recordsChanged();
}

std::string RunBook::sourceOf(const std::string& name) const {
    const auto run = std::ranges::find(runs_, name, &Run::name);
    return run == runs_.end() ? name : run->folder.string();
}

void RunBook::setPaused(bool paused) {
    paused_ = paused && job_.isRunning();
}

std::vector<std::string> RunBook::policyChoices() const {
    std::vector<std::string> names = policyNames();
    for (const Run& run : runs_) names.push_back(run.name);
    return names;
}

OutputPolicy RunBook::policyNamed(const std::string& name) const {
    const auto run = std::ranges::find(runs_, name, &Run::name);
    if (run != runs_.end()) return asOutputPolicy(run->policy);
    // A box may still name a run in the moment that it is deleted.
    return loadPolicy(std::ranges::count(policyNames(), name) > 0 ? name : "none");
}

}  // namespace sightline
