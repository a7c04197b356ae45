#include "learning/evaluation/comparison.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "learning/training/run_folder.h"
#include "learning/training/training_figures.h"

namespace sightline {
namespace {

constexpr std::size_t keptMoments = 8;

struct Contestant {
    std::string name;
    /// One for each training seed.
    std::vector<std::string> sources;
};

std::vector<Contestant> contestantsOf(const std::vector<std::string>& names) {
    std::vector<Contestant> contestants;
    std::vector<RunHistory> runs;
    std::vector<std::string> folders;
    for (const std::string& name : names) {
        if (std::ranges::count(policyNames(), name) == 0 && holdsRun(name)) {
            runs.push_back(readRunHistory(name));
            folders.push_back(name);
        } else if (std::ranges::count(contestants, name, &Contestant::name) == 0) {
            contestants.push_back({name, {name}});
        }
    }
    for (const std::vector<std::size_t>& group : seedGroups(runs)) {
        Contestant& contestant = contestants.emplace_back(Contestant{runs[group.front()].name, {}});
        for (const std::size_t run : group) contestant.sources.push_back(folders[run]);
    }
    if (contestants.empty()) throw InputError("give at least one policy");
    return contestants;
}

/// Gathers what one contestant did in one scenario.
class CellTally {
public:
    CellTally(std::size_t trainingSeeds, int episodeSeeds)
        : overTraining_(trainingSeeds > 1), units_(overTraining_ ? trainingSeeds : episodeSeeds) {}

    /// `place` gives the policy and the seed of the episodes.
    void add(const std::vector<Measures>& episodes, std::size_t trainingSeed, int episodeSeed, WorstMoment place) {
        units_[overTraining_ ? trainingSeed : episodeSeed].push_back(combine(episodes));
        for (place.episode = 0; place.episode < std::ssize(episodes); ++place.episode) {
            const std::vector<float>& frames = episodes[place.episode].coverOverTime;
            overTime_.resize(std::max(overTime_.size(), frames.size()), {0, 0});
            for (std::size_t frame = 0; frame < frames.size(); ++frame) {
                overTime_[frame].sum += frames[frame];
                ++overTime_[frame].count;
            }
            const auto peak = std::ranges::max_element(frames);
            if (peak == frames.end() || *peak == 0) continue;
            place.seconds = static_cast<double>(peak - frames.begin()) * tickSeconds;
            place.cover = *peak;
            worst_.push_back(place);
        }
        std::ranges::stable_sort(worst_, std::greater(), &WorstMoment::cover);
        worst_.resize(std::min(worst_.size(), keptMoments));
    }

    [[nodiscard]] ComparisonCell result() const {
        ComparisonCell cell{{}, overTraining_, static_cast<int>(units_.size()), {}, worst_};
        for (std::size_t index = 0; index < measureKeys.size(); ++index) {
            std::vector<double> values;
            values.reserve(units_.size());
            for (const std::vector<Measures>& unit : units_) values.push_back(combine(unit).*measureKeys[index].second);
            cell.measures[index] = meanOf(values);
            // No measure is negative, but Student's interval does not know that.
            if (cell.measures[index].low < 0) cell.measures[index].low = 0;
        }
        for (const Tally& frame : overTime_) cell.coverOverTime.push_back(frame.sum / frame.count);
        return cell;
    }

private:
    bool overTraining_;
    std::vector<std::vector<Measures>> units_;
    std::vector<Tally> overTime_;
    std::vector<WorstMoment> worst_;
};

}  // namespace

SettingList ComparisonSettings::describe() {
    return SettingList{
               policySetting(&policies), scenarioSetting(&evaluation.scenarios, "Each gets a column."),
               Setting("seeds", &seeds, "Seeds", "So many, rising from the first, each pick their own episodes.")
                   .between(1, 100)} +
           without(evaluation.describe(), {"scenario"});
}

const Estimate& ComparisonCell::of(double Measures::*measure) const {
    return measures.at(std::ranges::find(measureKeys, measure, &decltype(measureKeys)::value_type::second) -
                       measureKeys.begin());
}

Comparison comparePolicies(const ComparisonSettings& settings, const std::vector<Scenario>& scenarios,
                           const Progress& progress) {
    const std::vector<Contestant> contestants = contestantsOf(settings.policies);
    Comparison comparison{settings, {}, {}, std::vector<std::vector<ComparisonCell>>(contestants.size())};
    std::vector<OutputPolicy> policies;
    for (const Contestant& contestant : contestants) {
        comparison.policies.push_back(contestant.name);
        std::ranges::transform(contestant.sources, std::back_inserter(policies), loadPolicy);
    }
    const double share = 1.0 / static_cast<double>(scenarios.size() * settings.seeds);
    int done = 0;
    for (const Scenario& scenario : scenarios) {
        comparison.scenarios.push_back(scenario.name);
        std::vector<CellTally> tallies;
        tallies.reserve(contestants.size());
        for (const Contestant& contestant : contestants)
            tallies.emplace_back(contestant.sources.size(), settings.seeds);
        EvaluateSettings evaluation = settings.evaluation;
        for (int seed = 0; seed < settings.seeds; ++seed, ++evaluation.seed, ++done) {
            const auto results =
                evaluateOn({scenario}, policies, evaluation, progress.part(done * share, (done + 1) * share));
            auto result = results.begin();
            for (std::size_t row = 0; row < contestants.size(); ++row) {
                const std::vector<std::string>& sources = contestants[row].sources;
                for (std::size_t run = 0; run < sources.size(); ++run)
                    tallies[row].add(*result++, run, seed, {sources[run], evaluation.seed});
            }
        }
        for (std::size_t row = 0; row < contestants.size(); ++row)
            comparison.cells[row].push_back(tallies[row].result());
    }
    return comparison;
}

CsvWriter tableOf(const Comparison& comparison) {
    const EvaluateSettings& evaluation = comparison.settings.evaluation;
    CsvWriter csv({"policy", "scenario", "measure", "mean", "low", "high", "seeds", "seeds_of", "perception", "latency",
                   "guard"});
    for (std::size_t row = 0; row < comparison.policies.size(); ++row) {
        for (std::size_t column = 0; column < comparison.scenarios.size(); ++column) {
            const ComparisonCell& cell = comparison.cells[row][column];
            for (const auto& [key, member] : measureKeys) {
                const Estimate& estimate = cell.of(member);
                csv.text(comparison.policies[row]).text(comparison.scenarios[column]).text(key);
                csv.number(estimate.value).number(estimate.low).number(estimate.high).number(cell.seeds);
                csv.text(cell.overTrainingSeeds ? "training" : "episodes");
                csv.text(perceptionNames()[static_cast<std::size_t>(evaluation.perception.kind)]);
                csv.number(evaluation.perception.latencySeconds()).text(evaluation.guard ? "true" : "false").endRow();
            }
        }
    }
    return csv;
}

Figure coverOverTimeFigure(const Comparison& comparison, std::size_t scenario) {
    Figure figure{.title = "Cover over time: " + std::filesystem::path(comparison.scenarios[scenario]).stem().string(),
                  .xLabel = "Seconds into the episode",
                  .yLabel = "%",
                  .yMin = 0};
    for (std::size_t row = 0; row < comparison.policies.size(); ++row) {
        // It would flatten all the others.
        if (comparison.policies[row] == "none" && comparison.policies.size() > 1) continue;
        Series& series = figure.series.emplace_back(Series{.name = comparison.policies[row]});
        for (const double cover : comparison.cells[row][scenario].coverOverTime) {
            series.x.push_back(static_cast<double>(series.x.size()) * tickSeconds);
            series.y.push_back(100 * cover);
        }
    }
    return figure;
}

}  // namespace sightline
