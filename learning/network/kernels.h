#pragma once

#include <cstddef>
#include <span>

// The inner loops of inference and optimisation, dispatched at run time to the widest vectors of the processor.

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

/// One step of Adam (Kingma and Ba, 2015) after the gradient is clipped to a length of `maxGradientNorm`.
struct AdamStep {
    std::span<float> parameters;
    std::span<const float> gradient;
    std::span<float> mean;
    std::span<float> meanSquare;
    double number = 1;  ///< Counts from 1.
    float learningRate = 0;
    float maxGradientNorm = 0;
};

inline constexpr float adamMeanDecay = 0.9F;
inline constexpr float adamSquareDecay = 0.999F;
inline constexpr float adamEpsilon = 1e-5F;

void adamStep(const AdamStep& step);

}  // namespace sightline
