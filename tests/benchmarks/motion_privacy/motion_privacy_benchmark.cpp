#include <fmt/format.h>

#include <QTemporaryDir>

#include "core/base/stopwatch.h"
#include "core/process/parallel.h"
#include "privacy/attack/attack.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/recording/synthetic_walker.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/locations.h"

namespace sightline {
namespace {

/// The real recordings or, where they are absent, as many synthetic ones.
std::filesystem::path benchmarkRecordings(const QTemporaryDir& scratch) {
    if (std::filesystem::exists(test::sharedData())) return test::allRealRecordings();
    fmt::print("The outside data is absent, so the recordings are synthetic\n");
    std::filesystem::path folder = scratch.filePath("synthetic").toStdString();
    writeDataset(folder, syntheticPopulation(24, 3, 105));
    return folder;
}

}  // namespace

SIGHTLINE_BENCHMARK(disturberStep) {
    const Trajectory walk = syntheticWalk(1000);
    for (const MechanismKind& kind : mechanisms()) {
        DisturbSettings settings;
        settings.mechanism = kind.name;
        settings.orientations = true;
        const double milliseconds = benchmark::medianMilliseconds(5, [&] {
            Disturber disturber(settings);
            for (const Sample& sample : walk.samples) disturber.disturb(sample);
        });
        benchmark::report(kind.name + ", head and both hands",
                          1000 * milliseconds / static_cast<double>(walk.samples.size()), "µs");
    }
}

SIGHTLINE_BENCHMARK(recordingsRead) {
    const QTemporaryDir scratch;
    const std::filesystem::path folder = benchmarkRecordings(scratch);
    const auto readTime = [&] { return benchmark::medianMilliseconds(5, [&] { readDataset(folder); }); };
    setThreadLimit(1);
    benchmark::report("72 recordings, one thread", readTime(), "ms");
    setThreadLimit(0);
    benchmark::report("72 recordings", readTime(), "ms");
    const std::filesystem::path tenfold = scratch.filePath("tenfold").toStdString();
    std::filesystem::create_directories(tenfold);
    for (const Recording& recording : readDataset(folder).recordings) {
        const std::filesystem::path file = folder / recording.files.front().relativePath;
        for (int copy = 0; copy < 10; ++copy)
            std::filesystem::create_symlink(file, tenfold / fmt::format("{}-{}", copy, file.filename().string()));
    }
    benchmark::report("720 recordings", benchmark::medianMilliseconds(1, [&] { readDataset(tenfold); }), "ms");
}

SIGHTLINE_BENCHMARK(reidentification) {
    const QTemporaryDir scratch;
    const std::filesystem::path folder = benchmarkRecordings(scratch);
    for (const Attacker& attacker : attackers()) {
        AttackSettings settings;
        settings.attacker = attacker.name;
        const Stopwatch watch;
        const Dataset dataset = readLabelledDataset(folder);
        Attack(dataset, settings).run(dataset);
        benchmark::report(attacker.name + ", files to answer", watch.seconds(), "s");
    }
}

}  // namespace sightline
