#include "core/optimise/adam.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/optimise/adam.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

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

constexpr float meanDecay = 0.9F;

/// Updates whole vectors from `index` on, and returns where it stopped.
template <class Tag>
HWY_INLINE std::size_t adamVectors(Tag tag, const AdamStep step, float gradientScale, std::size_t index) {
    // The bias corrections are folded into the rate and epsilon, which leaves one root and one division per weight.
    const auto squareCorrection = static_cast<float>(std::sqrt(1 - std::pow(step.squareDecay, step.number)));
    const auto meanCorrection = static_cast<float>(1 - std::pow(meanDecay, step.number));
    const auto rate = hn::Set(tag, step.learningRate * squareCorrection / meanCorrection);
    const auto epsilon = hn::Set(tag, step.epsilon * squareCorrection);
    const auto kept = hn::Set(tag, 1 - step.learningRate * step.weightDecay);
    // The moments of a dead unit would decay into subnormal numbers, which are many times slower.
    const auto floor = hn::Set(tag, 1e-15F);
    for (; index + hn::Lanes(tag) <= step.parameters.size(); index += hn::Lanes(tag)) {
        const auto gradient = hn::MulAdd(hn::LoadU(tag, &step.gradient[index]), hn::Set(tag, gradientScale), floor);
        auto mean = hn::LoadU(tag, &step.mean[index]);
        auto square = hn::LoadU(tag, &step.meanSquare[index]);
        mean = hn::MulAdd(hn::Sub(gradient, mean), hn::Set(tag, 1 - meanDecay), mean);
        square = hn::MulAdd(hn::MulSub(gradient, gradient, square), hn::Set(tag, 1 - step.squareDecay), square);
        hn::StoreU(mean, tag, &step.mean[index]);
        hn::StoreU(square, tag, &step.meanSquare[index]);
        const auto direction = hn::Div(mean, hn::Add(hn::Sqrt(square), epsilon));
        const auto decayed = hn::Mul(hn::LoadU(tag, &step.parameters[index]), kept);
        hn::StoreU(hn::NegMulAdd(rate, direction, decayed), tag, &step.parameters[index]);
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

HWY_EXPORT(adamStepKernel);

void adamStep(const AdamStep& step) {
    HWY_DYNAMIC_DISPATCH(adamStepKernel)(step);
}

}  // namespace sightline
#endif
