#include "widgets/train/run_book.h"

#include <fmt/format.h>

#include "learning/training/run_folder.h"

#include "scene/project/project_file.h"

namespace sightline {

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
                const std::filesystem::path folder = unusedRunFolder(absolute(order.parent));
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
    TrainOptions options{run.folder, existing, {}, {}};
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
    job_.startNext(
        [folder](const Progress&) {
            Run run{readRunHistory(folder), canonical(folder), readLearnedPolicy(folder)};
            run.finished = isWholeRun(run.settings, run.records);
            return run;
        },
        [this](Run run) {
            place(std::move(run));
            emit runsChanged();
            emit recordsChanged();
        });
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
    return run == runs_.end() ? loadPolicy(name) : asOutputPolicy(run->policy);
}

}  // namespace sightline
