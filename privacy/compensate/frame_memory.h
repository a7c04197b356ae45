#pragma once

#include <malloc.h>

namespace sightline {

/// Has the C library keep the memory of a finished frame for the next one. By default it returns each picture to the
/// system, and faulting the pages back in takes a third as long as warping them.
inline void reuseFrameMemory() {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

}  // namespace sightline
