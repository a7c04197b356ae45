#include "core/process/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <optional>

namespace sightline {

void setThreadLimit(int threads) {
    static std::optional<tbb::global_control> limit;
    limit.reset();
    if (threads > 0) limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
}

int threadLimit() {
    return static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

void parallelFor(int count, const std::function<void(int index)>& body) {
    // With a context of its own, a nested loop is not cut short, and taken for done, when an outer one throws.
    tbb::task_group_context own(tbb::task_group_context::isolated);
    // Isolation keeps a waiting thread from taking outer work, which would re-enter any lock or scratch that it holds.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, count, body, own); });
}

}  // namespace sightline
