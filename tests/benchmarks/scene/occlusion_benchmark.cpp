#include <fmt/format.h>

#include "core/process/parallel.h"
#include "scene/project/examples.h"
#include "scene/visibility/user_picture.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/dense_rays.h"

namespace sightline::benchmark {

constexpr int crowds = 4;

SIGHTLINE_BENCHMARK(occlusion) {
    const auto time = [](const Scene& scene) { return medianMilliseconds(21, [&] { measureOcclusion(scene); }); };
    report("the crossing example", time(crossingExample()), "ms");
    const Scene scene = crowdedScene(8, 100, 100, 1);
    for (int seed = 1; seed <= crowds; ++seed) {
        report(fmt::format("8 users, 100 objects, 100 holograms, crowd {}", seed),
               time(crowdedScene(8, 100, 100, seed)), "ms");
    }
    report("8 users, 1,000 objects, 1,000 holograms", time(crowdedScene(8, 1000, 1000, 1)), "ms");
    report("one user's picture of 200 bodies, 320 pixels across",
           medianMilliseconds(21,
                              [&] {
                                  renderUserView(scene, 0, 320, {true, 1});
                              }),
           "ms");
}

SIGHTLINE_BENCHMARK(coverAccuracy) {
    // Cars that stand in each other share the plane of their roofs, where neither is in front and rays disagree.
    for (const bool sizesDiffer : {false, true}) {
        std::array<std::vector<double>, crowds> errorsOf;
        parallelFor(crowds, [&](int crowd) {
            Scene scene = crowdedScene(8, 100, 100, crowd + 1);
            for (RealObject& object : scene.objects) object.scale += sizesDiffer ? 0.0003 * (object.id % 100) : 0;
            const std::vector<ViewOcclusion> views = measureOcclusion(scene);
            for (std::size_t user = 0; user < views.size(); ++user) {
                for (std::size_t object = 0; object < scene.objects.size(); ++object) {
                    const ObjectCover truth = test::denseCover(scene, user, object, 200'000);
                    // A millionth of the view is about one pixel of a headset.
                    if (truth.visibleArea < 1e-6) continue;
                    errorsOf[crowd].push_back(std::abs(views[user].objects[object].cover - truth.cover));
                }
            }
        });
        std::vector<double> errors;
        for (const auto& each : errorsOf) errors.insert(errors.end(), each.begin(), each.end());
        const auto count = static_cast<double>(errors.size());
        report(sizesDiffer ? "user–object pairs in sight, sizes up to 3% apart" : "user–object pairs in sight", count,
               "");
        report("mean error against 200,000 rays a pair", std::accumulate(errors.begin(), errors.end(), 0.0) / count,
               "");
        report("worst error", std::ranges::max(errors), "");
        report("pairs off by more than 0.01", double(std::ranges::count_if(errors, [](double e) { return e > 0.01; })),
               "");
    }
}

}  // namespace sightline::benchmark
