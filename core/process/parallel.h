#pragma once

#include <functional>

namespace sightline {

/// Limits TBB, which Embree and OpenCV also run on. 0 means every core.
void setThreadLimit(int threads);
int threadLimit();

/// Calls `body` for 0 to `count` − 1 on up to `threadLimit()` threads. An exception reaches the caller.
void parallelFor(int count, const std::function<void(int index)>& body);

}  // namespace sightline
