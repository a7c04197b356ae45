#include <fmt/format.h>

#include <iostream>

#include "app/motion_privacy/motion_commands.h"
#include "privacy/defence/calibrate.h"
#include "privacy/defence/disturbance_cost.h"
#include "privacy/defence/privacy_budget.h"
#include "privacy/defence/release.h"
#include "privacy/disturb/autoregressive.h"

namespace sightline {
namespace {

/// A flag such as --epsilon must not let someone believe in a protection that the mechanism does not give.
void warnOfUnusedFlags(const Invocation& invocation, DisturbSettings& settings) {
    const SettingList relevant = settings.describeRelevant();
    for (const Setting& setting : without(settings.describe(), {"floor", "floors"})) {
        if (invocation.gave(setting.key) && std::ranges::count(relevant, setting.key, &Setting::key) == 0) {
            invocation.warn(fmt::format("--{} has no effect on {}", setting.flag(), settings.mechanism));
        }
    }
}

}  // namespace

Json runDisturb(Invocation& invocation) {
    std::filesystem::path input;
    std::filesystem::path out;
    DisturbSettings settings;
    ReadSettings reading;
    invocation.parse(
        SettingList{Setting("file_or_dir", &input, "Input", "A recording, a folder of them, or - for standard input.")
                        .positional()
                        .required(),
                    Setting("out", &out, "Output",
                            "The released file or folder. Not for -, which writes to standard output.")} +
        settings.describe() + only(reading.describe(), {"mapping"}));
    warnOfUnusedFlags(invocation, settings);
    if (input == "-") {
        if (!out.empty() && out != "-") throw InputError("disturb - writes to standard output; leave out --out");
        std::ios::sync_with_stdio(false);
        disturbStream(std::cin, std::cout, settings, reading.mapping(),
                      [&](const std::string& note) { invocation.warn(note); });
        invocation.progress().throwIfCancelled();
        return {};
    }
    if (out.empty() || out == "-") throw InputError("--out must name the released file or folder");

    ReleaseTarget target(input, out, invocation.outputRule());
    const Progress& progress = invocation.progress();
    const Dataset truth = readDataset(input, reading.mapping(), progress.part(0, 0.4));
    warnOfAll(invocation, truth.notes);
    const Dataset released = disturbDataset(truth, settings, progress.part(0.4, 0.6));
    warnOfAll(invocation, released.notes);
    warnOfAll(invocation, target.save(released, progress.part(0.6, 1)));

    Json result{{"mechanism", settings.mechanism}, {"recordings", released.recordings.size()}};
    result.update(toJson(measureCost(truth, released)));
    if (const std::optional<PrivacyBudget> budget = largestPrivacyBudget(settings, truth)) {
        result["epsilon_per_sample"] = budget->perSample;
        result["epsilon_recording"] = budget->wholeRecording;
    }
    return result;
}

Json runCalibrate(Invocation& invocation) {
    std::filesystem::path input;
    std::filesystem::path out;
    DisturbSettings floors;
    ReadSettings reading;
    invocation.parse(
        SettingList{Setting("dir", &input, "Folder", "Recordings of a population.").positional().required(),
                    Setting("out", &out, "Output", "The calibration's .json file.").required()} +
        only(floors.describe(), {"floor", "floors"}) + only(reading.describe(), {"mapping"}));
    if (lowerExtension(out) != ".json") throw InputError(out, "a calibration's name must end in .json");
    invocation.claim(out);
    const Dataset population = readDataset(input, reading.mapping(), invocation.progress());
    warnOfAll(invocation, population.notes);
    const Calibration calibration = calibrate(population, floors);
    saveCalibration(out, calibration);
    return {{"recordings", population.recordings.size()}, {"eye_height_m", calibration.eyeHeight}};
}

}  // namespace sightline
