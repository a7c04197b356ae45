#pragma once

#include <hwy/aligned_allocator.h>

namespace sightline {

/// Working memory in which no vector straddles two cache lines.
class AlignedFloats {
public:
    /// Growing loses the contents.
    float* atLeast(std::size_t count) {
        if (count > capacity_) {
            values_ = hwy::AllocateAligned<float>(count);
            capacity_ = count;
        }
        return data();
    }
    [[nodiscard]] float* data() const { return values_.get(); }

private:
    hwy::AlignedFreeUniquePtr<float[]> values_;
    std::size_t capacity_ = 0;
};

}  // namespace sightline
