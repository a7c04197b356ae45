#include <QProcess>

#include "core/process/parallel.h"
#include "learning/plugins/solo_environments.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/locations.h"

namespace sightline {

/// On one thread and by processor time, in C++ and then through Gymnasium's `step`.
SIGHTLINE_BENCHMARK(vectorEnvironment) {
    constexpr std::size_t count = 64;
    constexpr int steps = 2000;
    setThreadLimit(1);
    SoloSettings settings;
    settings.task.scenarios = {"windshield"};
    SoloEnvironments environments(settings, count);
    std::vector<std::uint64_t> seeds(count);
    std::iota(seeds.begin(), seeds.end(), 0);
    const std::vector<float> actions(count * actionSize, 0.1F);
    std::vector<float> observations(count * environments.observationWidth());
    std::vector<float> terms(count * rewardTermCount);
    std::vector<std::uint8_t> ended(count);
    environments.reset(seeds, observations);
    const std::clock_t before = std::clock();
    for (int step = 0; step < steps; ++step) environments.step(actions, observations, terms, ended);
    benchmark::report("64 environments in C++",
                      1.0 * count * steps * CLOCKS_PER_SEC / static_cast<double>(std::clock() - before), "steps/s");
    setThreadLimit(0);

    const QString script = QString(R"(
import time, gymnasium, numpy, sightline
sightline.set_threads(1)
environments = gymnasium.make_vec("sightline/Windshield-v0", %1)
environments.reset(seed=0)
actions = numpy.full((%1, 5), 0.1, numpy.float32)
before = time.process_time()
for _ in range(%2): environments.step(actions)
print(%1 * %2 / (time.process_time() - before)))")
                               .arg(count)
                               .arg(steps);
    QProcess python;
    python.setWorkingDirectory(QString::fromStdString(test::executable().parent_path() / "python"));
    python.start(qEnvironmentVariable("SIGHTLINE_PYTHON", "python3"), {"-c", script});
    python.waitForFinished(-1);
    if (python.exitCode() == 0)
        benchmark::report("64 environments from Python", python.readAll().trimmed().toDouble(), "steps/s");
}

}  // namespace sightline
