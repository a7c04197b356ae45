#include <fmt/format.h>

#include "learning/training/train.h"
#include "tests/benchmarks/benchmark.h"

namespace sightline {

SIGHTLINE_BENCHMARK(quickTraining) {
    const TrainResult result = train({}, {});
    benchmark::report("the quick preset: all scenarios, 8 devices", result.seconds, "s");
    benchmark::report("its steps", static_cast<double>(summarise(result.history).steps) / result.seconds, "steps/s");
}

/// Each device does the same work, whatever their number.
SIGHTLINE_BENCHMARK(deviceScaling) {
    for (const int devices : {64, 256, 1024}) {
        TrainSettings settings;
        settings.federation.devices = devices;
        settings.federation.fogNodes = devices / 8;
        settings.steps = std::int64_t{4096} * devices;
        benchmark::report(fmt::format("{} devices, 4096 steps each", devices), train(settings, {}).seconds, "s");
    }
}

}  // namespace sightline
