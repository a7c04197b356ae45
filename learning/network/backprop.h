#pragma once

#include "learning/network/aligned_floats.h"
#include "learning/network/network.h"

namespace sightline {

/// The forward and backward pass of a network without memory. A minibatch goes through it in blocks of rows that stay
/// in the first-level cache: begin(), then forward() and backward() for each block, then finish().
class Backprop {
public:
    static constexpr std::size_t blockRows = 48;

    explicit Backprop(const NetworkShape& shape);

    /// `parameters` must stay as they are until finish(), when `gradient`, laid out like them, holds the sum
    /// over all blocks.
    void begin(const float* parameters, float* gradient);
    /// The outputs for at most `blockRows` rows of `inputs`, which must stay as they are until backward().
    const float* forward(const float* inputs, std::size_t rows);
    /// Takes the loss's derivative by each output of the last forward().
    void backward(const float* outputGradient);
    void finish() const;

private:
    struct Work {
        Layer layer;
        /// A layer with few outputs fills vectors better along its inputs, so its weights' gradient is kept transposed.
        bool narrow = false;
        AlignedFloats transposedWeights = {};
        AlignedFloats out = {};
        AlignedFloats outGradient = {};
        AlignedFloats transposedGradient = {};
    };

    void addParameterGradients(const Work& work, const float* in, const float* outGradient) const;

    std::vector<Work> layers_;
    const float* parameters_ = nullptr;
    float* gradient_ = nullptr;
    const float* inputs_ = nullptr;
    std::size_t rows_ = 0;
    bool firstBlock_ = true;
};

}  // namespace sightline
