#pragma once

#include "learning/network/network.h"

#include <memory>

namespace sightline {

/// The memory that one network is trained in. It must outlive the Backprop made from it.
struct BackpropBuffers {
    std::vector<Layer> layers;
    float* parameters = nullptr;
    float* gradient = nullptr;
    float* inputs = nullptr;  ///< `rows` x inputs
    int rows = 0;
};

/// A network's forward and backward pass over a minibatch. libtorch implements it, in a module loaded on first use.
class Backprop {
public:
    virtual ~Backprop() = default;

    /// The outputs for what the input buffer now holds.
    virtual std::span<const float> forward() = 0;
    /// Sets the gradient buffer from the loss's derivative by each output of the last forward().
    virtual void backward(std::span<const float> outputGradient) = 0;
};

std::unique_ptr<Backprop> makeBackprop(const BackpropBuffers& buffers);

}  // namespace sightline
