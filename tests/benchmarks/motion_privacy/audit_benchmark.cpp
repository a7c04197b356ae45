#include <fmt/format.h>

#include "core/base/stopwatch.h"
#include "privacy/audit/audit.h"
#include "privacy/recording/synthetic_walker.h"
#include "tests/benchmarks/benchmark.h"

namespace sightline {
namespace {

/// Made up as they are read, so that the audit's own memory shows.
RecordingSet madeUpPeople(int people) {
    RecordingSet set;
    for (int i = 0; i < 2 * people; ++i)
        set.sources.push_back({std::to_string(i), {}, {std::to_string(i / 2), std::to_string(i % 2)}});
    set.read = [](std::size_t i, const Progress&) {
        return Dataset{{makeRecording(std::to_string(i), syntheticWalk(16, i / 2, i % 2))}, {}};
    };
    return set;
}

}  // namespace

SIGHTLINE_BENCHMARK(auditOfManyPeople) {
    for (const int people : {1000, 10'000}) {
        const Stopwatch watch;
        audit({madeUpPeople(people)}, {.quick = true});
        benchmark::report(fmt::format("{} synthetic people, two recordings of 16 s each", people), watch.seconds(),
                          "s");
    }
}

}  // namespace sightline
