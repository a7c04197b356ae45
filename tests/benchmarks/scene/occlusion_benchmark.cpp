#include "scene/project/examples.h"
#include "scene/visibility/user_picture.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/dense_rays.h"

namespace sightline::benchmark {

SIGHTLINE_BENCHMARK(occlusion) {
    const auto time = [](const Scene& scene) { return medianMilliseconds(21, [&] { measureOcclusion(scene); }); };
    report("the crossing example", time(crossingExample()), "ms");
    const Scene scene = crowdedScene(8, 100, 100, 1);
    report("8 users, 100 objects, 100 holograms", time(scene), "ms");
    report("8 users, 1,000 objects, 1,000 holograms", time(crowdedScene(8, 1000, 1000, 1)), "ms");
    report("one user's picture of 200 bodies, 320 pixels across",
           medianMilliseconds(21,
                              [&] {
                                  renderUserView(scene, 0, 320, {true, 1});
                              }),
           "ms");
}

SIGHTLINE_BENCHMARK(coverAccuracy) {
    const Scene scene = crowdedScene(8, 100, 100, 1);
    const std::vector<ViewOcclusion> views = measureOcclusion(scene);
    std::vector<double> errors;
    for (std::size_t user = 0; user < views.size(); ++user) {
        for (std::size_t object = 0; object < scene.objects.size(); ++object) {
            const ObjectCover truth = test::denseCover(scene, user, object, 200'000);
            // A millionth of the view is about one pixel of a headset.
            if (truth.visibleArea > 1e-6) errors.push_back(std::abs(views[user].objects[object].cover - truth.cover));
        }
    }
    const auto count = static_cast<double>(errors.size());
    report("user–object pairs in sight", count, "");
    report("mean error against 200,000 rays a pair", std::accumulate(errors.begin(), errors.end(), 0.0) / count, "");
    report("worst error", std::ranges::max(errors), "");
    report("pairs off by more than 0.01", double(std::ranges::count_if(errors, [](double e) { return e > 0.01; })), "");
}

}  // namespace sightline::benchmark
