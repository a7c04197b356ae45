#include "learning/network/kernels.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learning/network/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A tile of outputs small enough to be summed in registers.
template <std::size_t Rows, std::size_t Vectors, class Tag>
HWY_INLINE void denseTile(Tag tag, const DenseLayer& layer, std::size_t row, std::size_t column) {
    const std::size_t lanes = hn::Lanes(tag);
    const std::size_t inputs = layer.inputs;
    const float* in = layer.in + row * inputs;
    const float* weights = layer.weights + column;
    hn::Vec<Tag> sums[Rows * Vectors];  // NOLINT(modernize-avoid-c-arrays): std::array drops the vectors' alignment.
#pragma GCC unroll 8
    for (std::size_t cell = 0; cell < Rows * Vectors; ++cell)
        sums[cell] = hn::LoadU(tag, layer.biases + column + cell % Vectors * lanes);
    for (std::size_t input = 0; input < inputs; ++input, weights += layer.outputs) {
#pragma GCC unroll 8
        for (std::size_t cell = 0; cell < Rows * Vectors; ++cell)
            sums[cell] = hn::MulAdd(hn::Set(tag, in[cell / Vectors * inputs + input]),
                                    hn::LoadU(tag, weights + cell % Vectors * lanes), sums[cell]);
    }
#pragma GCC unroll 8
    for (std::size_t cell = 0; cell < Rows * Vectors; ++cell)
        hn::StoreU(layer.rectify ? hn::Max(sums[cell], hn::Zero(tag)) : sums[cell], tag,
                   layer.out + (row + cell / Vectors) * layer.outputs + column + cell % Vectors * lanes);
}

template <std::size_t Rows, std::size_t Vectors>
HWY_INLINE void denseRows(const DenseLayer& layer, std::size_t row) {
    const hn::ScalableTag<float> wide;
    const hn::CappedTag<float, 4> narrow;
    const hn::CappedTag<float, 1> single;
    std::size_t column = 0;
    for (; column + Vectors * hn::Lanes(wide) <= layer.outputs; column += Vectors * hn::Lanes(wide))
        denseTile<Rows, Vectors>(wide, layer, row, column);
    for (; column + hn::Lanes(narrow) <= layer.outputs; column += hn::Lanes(narrow))
        denseTile<Rows, 1>(narrow, layer, row, column);
    for (; column < layer.outputs; ++column) denseTile<Rows, 1>(single, layer, row, column);
}

void denseLayerKernel(const DenseLayer& layer) {
    std::size_t row = 0;
    for (; row + 4 <= layer.rows; row += 4) denseRows<4, 2>(layer, row);
    for (; row + 2 <= layer.rows; row += 2) denseRows<2, 4>(layer, row);
    if (row < layer.rows) denseRows<1, 8>(layer, row);
}

float gradientNorm(std::span<const float> gradient) {
    const hn::ScalableTag<float> tag;
    auto sums = hn::Zero(tag);
    std::size_t index = 0;
    for (; index + hn::Lanes(tag) <= gradient.size(); index += hn::Lanes(tag)) {
        const auto values = hn::LoadU(tag, &gradient[index]);
        sums = hn::Add(sums, hn::Mul(values, values));
    }
    float sum = hn::GetLane(hn::SumOfLanes(tag, sums));
    for (; index < gradient.size(); ++index) sum += gradient[index] * gradient[index];
    return std::sqrt(sum);
}

/// Updates whole vectors from `index` on, and returns where it stopped.
template <class Tag>
HWY_INLINE std::size_t adamVectors(Tag tag, const AdamStep step, float gradientScale, std::size_t index) {
    // The bias corrections are folded into the rate and epsilon, which leaves one root and one division per weight.
    const auto squareCorrection = static_cast<float>(std::sqrt(1 - std::pow(adamSquareDecay, step.number)));
    const auto meanCorrection = static_cast<float>(1 - std::pow(adamMeanDecay, step.number));
    const auto rate = hn::Set(tag, step.learningRate * squareCorrection / meanCorrection);
    const auto epsilon = hn::Set(tag, adamEpsilon * squareCorrection);
    // The moments of a dead unit would decay into subnormal numbers, which are many times slower.
    const auto floor = hn::Set(tag, 1e-15F);
    for (; index + hn::Lanes(tag) <= step.parameters.size(); index += hn::Lanes(tag)) {
        const auto gradient = hn::MulAdd(hn::LoadU(tag, &step.gradient[index]), hn::Set(tag, gradientScale), floor);
        auto mean = hn::LoadU(tag, &step.mean[index]);
        auto square = hn::LoadU(tag, &step.meanSquare[index]);
        mean = hn::MulAdd(hn::Sub(gradient, mean), hn::Set(tag, 1 - adamMeanDecay), mean);
        square = hn::MulAdd(hn::MulSub(gradient, gradient, square), hn::Set(tag, 1 - adamSquareDecay), square);
        hn::StoreU(mean, tag, &step.mean[index]);
        hn::StoreU(square, tag, &step.meanSquare[index]);
        const auto direction = hn::Div(mean, hn::Add(hn::Sqrt(square), epsilon));
        hn::StoreU(hn::NegMulAdd(rate, direction, hn::LoadU(tag, &step.parameters[index])), tag,
                   &step.parameters[index]);
    }
    return index;
}

void adamStepKernel(const AdamStep& step) {
    const float scale = std::min(1.0F, step.maxGradientNorm / (gradientNorm(step.gradient) + 1e-6F));
    const std::size_t rest = adamVectors(hn::ScalableTag<float>(), step, scale, 0);
    adamVectors(hn::CappedTag<float, 1>(), step, scale, rest);
}

}  // namespace sightline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sightline {

HWY_EXPORT(denseLayerKernel);
HWY_EXPORT(adamStepKernel);

void denseLayer(const DenseLayer& layer) {
    HWY_DYNAMIC_DISPATCH(denseLayerKernel)(layer);
}

void adamStep(const AdamStep& step) {
    HWY_DYNAMIC_DISPATCH(adamStepKernel)(step);
}

}  // namespace sightline
#endif
