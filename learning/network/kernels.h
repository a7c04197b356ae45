#pragma once

#include <cstddef>

// The inner loops of inference, dispatched at run time to the widest vectors of the processor.

namespace sightline {

/// out = in * weights + biases, all in row order.
struct DenseLayer {
    const float* in = nullptr;
    const float* weights = nullptr;
    const float* biases = nullptr;
    float* out = nullptr;
    std::size_t rows = 0;
    std::size_t inputs = 0;
    std::size_t outputs = 0;
    bool rectify = false;
};

void denseLayer(const DenseLayer& layer);

}  // namespace sightline
