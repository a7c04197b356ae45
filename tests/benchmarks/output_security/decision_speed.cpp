#include <fmt/format.h>

#include "learning/playback/playback.h"
#include "scene/project/examples.h"
#include "tests/benchmarks/benchmark.h"

namespace sightline {

/// One tick on one thread: projecting the scene, the guard and the policy.
SIGHTLINE_BENCHMARK(policyDecision) {
    for (const int count : {4, 32, 320}) {
        const int users = count == 4 ? 2 : 8;
        const Scene scene = crowdedScene(users, count, count, 1);
        for (const std::string& name : policyNames()) {
            if (name == "search" && count > 32) continue;
            Playback playback(loadPolicy(name));
            playback.show(scene, count > 32 ? 2 : 10);
            benchmark::report(fmt::format("{}: {} holograms, {} objects, {} users", name, count, count, users),
                              playback.decideMilliseconds(), "ms");
        }
    }
}

}  // namespace sightline
