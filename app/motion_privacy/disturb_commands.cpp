#include <fmt/format.h>

#include <csignal>
#include <iostream>

#include "app/motion_privacy/motion_commands.h"
#include "privacy/defence/calibrate.h"
#include "privacy/defence/release.h"

namespace sightline {
void warnOfUnusedFlags(const Invocation& invocation, DisturbSettings& settings) {
    const SettingList relevant = settings.describeRelevant();
    for (const Setting& setting : without(settings.describe(), {"floor", "floors"})) {
        if (invocation.gave(setting.key) && std::ranges::count(relevant, setting.key, &Setting::key) == 0) {
            invocation.warn(fmt::format("--{} has no effect on {}", setting.flag(), settings.mechanism));
        }
    }
}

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
        settings.describe() + reading.describeFormat());
    warnOfUnusedFlags(invocation, settings);
    if (input == "-") {
        if (!out.empty() && out != "-") throw InputError("disturb - writes to standard output; leave out --out");
        constexpr int cancelledStatus = 130;
        std::ios::sync_with_stdio(false);
        // A read that waits is not interrupted, and every row is flushed already, so a signal may simply end it.
        for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { std::_Exit(cancelledStatus); });
        disturbStream(std::cin, std::cout, settings, reading.mapping(),
                      [&](const std::string& note) { invocation.warn(note); });
        return {};
    }
    if (out.empty() || out == "-") throw InputError("--out must name the released file or folder");

    ReleaseTarget target(input, out, invocation.outputRule());
    const RecordingFolder folder(input, reading.mapping(), invocation.progress());
    const DisturbReport report = disturbFolder(folder, settings, target, invocation.progress());
    warnOfAll(invocation, report.notes);
    return report.summary;
}

Json runCalibrate(Invocation& invocation) {
    std::filesystem::path input;
    std::filesystem::path out;
    DisturbSettings floors;
    ReadSettings reading;
    invocation.parse(
        SettingList{Setting("dir", &input, "Folder", "Recordings of a population.").positional().required(),
                    Setting("out", &out, "Output", "The calibration's .json file.").required()} +
        only(floors.describe(), {"floor", "floors"}) + reading.describeFormat());
    if (lowerExtension(out) != ".json") throw InputError(out, "a calibration's name must end in .json");
    invocation.claim(out);
    const Dataset population = readDataset(input, reading.mapping(), invocation.progress().part(0, 0.2));
    warnOfAll(invocation, population.notes);
    const Calibration calibration = calibrate(population, floors, invocation.progress().part(0.2, 1));
    saveCalibration(out, calibration);
    return {{"recordings", population.recordings.size()}, {"eye_height_m", calibration.eyeHeight}};
}

}  // namespace sightline
