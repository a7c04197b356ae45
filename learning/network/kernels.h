#pragma once

#include <cstddef>

// The inner loops of the networks, dispatched at run time to the widest vectors of the processor.

namespace sightline {

/// A matrix that is read one number at a time, so that it may as well be transposed.
struct StridedMatrix {
    const float* values = nullptr;
    std::size_t rowStride = 0;
    std::size_t columnStride = 1;
};

/// out = start + left * right. A row's result does not depend on the other rows, or on where anything lies in memory.
struct Product {
    StridedMatrix left;            ///< rows x depth
    const float* right = nullptr;  ///< depth x columns, in row order
    float* out = nullptr;          ///< rows x columns, in row order
    std::size_t rows = 0;
    std::size_t depth = 0;
    std::size_t columns = 0;
    /// Null for zeros. With a stride of 0 it is a row of biases, and it may be `out` itself.
    const float* start = nullptr;
    std::size_t startStride = 0;
    /// ReLU.
    bool rectify = false;
    /// ReLU's derivative: if given, it is laid out like `out`, which is zeroed wherever this is not positive.
    const float* gate = nullptr;
};

void multiply(const Product& product);

/// `from` is rows x columns, and `to` columns x rows.
void transpose(const float* from, std::size_t rows, std::size_t columns, float* to);

}  // namespace sightline
