#pragma once

#include <functional>
#include <string>

/// Defines a benchmark: `SIGHTLINE_BENCHMARK(occlusion) { report(…); }`.
#define SIGHTLINE_BENCHMARK(name)                                                             \
    static void name##Benchmark();                                                            \
    static const bool name##Registered = ::sightline::benchmark::add(#name, name##Benchmark); \
    static void name##Benchmark()

namespace sightline::benchmark {

bool add(const std::string& name, void (*run)());

/// The median of `repeats` calls, after one to warm up.
double medianMilliseconds(int repeats, const std::function<void()>& work);

void report(const std::string& figure, double value, const std::string& unit);

}  // namespace sightline::benchmark
