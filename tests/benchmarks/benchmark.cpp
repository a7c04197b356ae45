#include "tests/benchmarks/benchmark.h"

#include <fmt/format.h>

#include <QApplication>
#include <algorithm>
#include <clocale>
#include <map>

#include "core/base/stopwatch.h"
#include "core/process/parallel.h"

namespace sightline::benchmark {
namespace {

std::map<std::string, void (*)()>& benchmarks() {
    static std::map<std::string, void (*)()> registered;
    return registered;
}

}  // namespace

bool add(const std::string& name, void (*run)()) {
    return benchmarks().emplace(name, run).second;
}

double medianMilliseconds(int repeats, const std::function<void()>& work) {
    work();
    std::vector<double> times;
    for (int i = 0; i < repeats; ++i) {
        const Stopwatch watch;
        work();
        times.push_back(watch.milliseconds());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void report(const std::string& figure, double value, const std::string& unit) {
    fmt::print("  {:<72} {:>10.5g} {}\n", figure, value, unit);
    std::fflush(stdout);
}

}  // namespace sightline::benchmark

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("DISPLAY")) qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    for (const auto& [name, run] : sightline::benchmark::benchmarks()) {
        if (argc > 1 && name.find(argv[1]) == std::string::npos) continue;
        std::puts(name.c_str());
        sightline::setThreadLimit(0);
        run();
    }
}
