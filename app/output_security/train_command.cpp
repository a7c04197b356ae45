#include "app/output_security/commands.h"

#include <fmt/format.h>
#include "core/base/error.h"
#include "learning/federation/update_privacy.h"
#include "learning/training/run_folder.h"
#include "learning/training/train.h"

namespace sightline {

Json trainPolicyCommand(Invocation& invocation) {
    TrainSettings settings;
    TrainOptions options;
    bool resume = false;
    bool overwrite = false;
    const auto parse = [&] {
        invocation.parse(
            SettingList{
                Setting("out", &options.folder, "Run", "The run's folder; by default a new one, run-N.").folder(),
                Setting("name", &options.name, "Name",
                        "For lists and legends. Otherwise it is called after its folder."),
                Setting("resume", &resume, "Resume", "Go on from the folder's checkpoint, with its settings."),
                Setting("overwrite", &overwrite, "Overwrite", "Replace the run that the folder holds.")} +
            settings.describe());
    };
    parse();
    if (resume && overwrite) throw InputError("give --resume or --overwrite, not both");
    if (options.folder.empty() && (resume || overwrite)) throw InputError("--out must name the run's folder");
    settings = resume && holdsRun(options.folder) ? readRunSettings(options.folder) : presetSettings(settings.preset);
    parse();
    // So that the run can resume from any working folder.
    for (std::vector<std::string>* scenarios : {&settings.scenarios, &settings.heldOutScenarios}) {
        for (std::string& scenario : *scenarios) {
            std::error_code missing;
            const std::filesystem::path file = std::filesystem::canonical(scenario, missing);
            if (!isBuiltInScenario(scenario) && !missing) scenario = file;
        }
    }
    if (options.folder.empty()) options.folder = unusedRunFolder({});
    options.existing = resume ? ExistingRun::Resume : overwrite ? ExistingRun::Overwrite : ExistingRun::Refuse;
    options.cluster = launchedCluster();

    const bool speaks = options.cluster.rank == 0;
    const TrainResult result = train(settings, options, speaks ? invocation.progress() : Progress());
    if (!speaks) return nullptr;
    const TrainSummary summary = summarise(result.history);
    if (summary.rejected > 0) {
        invocation.warn(fmt::format("{} of {} updates were not finite, and were rejected", summary.rejected,
                                    result.history.size()));
    }
    const std::optional<double> epsilon = epsilonSpent(settings.federation, result.history);
    return {{"steps", summary.steps},
            {"seconds", result.seconds},
            {"reward_first", summary.rewardFirst},
            {"reward_last", summary.rewardLast},
            {"steps_per_second", static_cast<double>(summary.steps) / result.seconds},
            {"held_out_cover", result.history.back().heldOutCover},
            {"held_out_kept", result.history.back().heldOutKept},
            {"perception", only(settings.describe(), {"perception"}).front().text()},
            {"epsilon", epsilon ? Json(*epsilon) : Json()},
            {"rejected_updates", summary.rejected},
            {"missed_exchanges", summary.missed},
            {"ranks", options.cluster.size},
            {"run", options.folder.string()}};
}

}  // namespace sightline
