// Stands in for core/process/parallel.cpp under the thread sanitizer, which cannot see how TBB's threads are ordered.

#include <atomic>
#include <future>

#include "core/process/parallel.h"

namespace sightline {
namespace {

std::atomic<int> limit = 0;
thread_local bool insideLoop = false;

}  // namespace

void setThreadLimit(int threads) {
    limit = threads;
}

int threadLimit() {
    return limit == 1 ? 1 : 2;
}

void parallelFor(int count, const std::function<void(int index)>& body) {
    if (insideLoop || threadLimit() == 1) {
        for (int i = 0; i < count; ++i) body(i);
        return;
    }
    const auto everyOtherFrom = [&](int first) {
        insideLoop = true;
        for (int i = first; i < count; i += 2) body(i);
    };
    std::future<void> even = std::async(std::launch::async, everyOtherFrom, 0);
    std::async(std::launch::async, everyOtherFrom, 1).get();
    even.get();
}

}  // namespace sightline
