#include "learning/network/kernels.h"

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

}  // namespace sightline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sightline {

HWY_EXPORT(denseLayerKernel);

void denseLayer(const DenseLayer& layer) {
    HWY_DYNAMIC_DISPATCH(denseLayerKernel)(layer);
}

}  // namespace sightline
#endif
