#pragma once

#include <limits>
#include <span>

namespace sightline {

/// One step of Adam (Kingma and Ba, 2015) after the gradient is clipped to a length of `maxGradientNorm`.
struct AdamStep {
    std::span<float> parameters;
    std::span<const float> gradient;
    std::span<float> mean;
    std::span<float> meanSquare;
    double number = 1;  ///< Counts from 1.
    float learningRate = 0;
    float maxGradientNorm = std::numeric_limits<float>::infinity();
    float squareDecay = 0.999F;
    float epsilon = 1e-5F;
    /// Apart from the gradient, as in AdamW.
    float weightDecay = 0;
};

void adamStep(const AdamStep& step);

}  // namespace sightline
