#include "learning/network/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learning/network/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A tile's sums and operands must fit in the registers: 32 with AVX-512 or NEON, otherwise 16. NEON's compilers also
// keep one for each row.
constexpr std::size_t tileRows = HWY_ARCH_ARM_A64 ? 4 : 6;
constexpr std::size_t tileVectors = HWY_ARCH_ARM_A64 || HWY_TARGET <= HWY_AVX3 ? 4 : 2;

/// A tile of the result, summed in registers. Its loops must be unrolled for them to stay there.
template <std::size_t Rows, std::size_t Vectors, class Tag>
HWY_INLINE void multiplyTile(Tag tag, const Product& product, std::size_t row, std::size_t column) {
    constexpr std::size_t cells = Rows * Vectors;
    const std::size_t lanes = hn::Lanes(tag);
    const std::size_t columns = product.columns;
    const auto offset = [&](std::size_t cell, std::size_t stride) {
        return (row + cell / Vectors) * stride + column + cell % Vectors * lanes;
    };
    hn::Vec<Tag> sums[cells];  // NOLINT(modernize-avoid-c-arrays): std::array drops the vectors' alignment.
    if (product.start != nullptr) {
#pragma GCC unroll 24
        for (std::size_t cell = 0; cell < cells; ++cell)
            sums[cell] = hn::LoadU(tag, product.start + offset(cell, product.startStride));
    } else {
#pragma GCC unroll 24
        for (std::size_t cell = 0; cell < cells; ++cell) sums[cell] = hn::Zero(tag);
    }

    const float* left = product.left.values + row * product.left.rowStride;
    const float* right = product.right + column;
    for (std::size_t step = 0; step < product.depth; ++step, left += product.left.columnStride, right += columns) {
#pragma GCC unroll 24
        for (std::size_t cell = 0; cell < cells; ++cell)
            sums[cell] = hn::MulAdd(hn::Set(tag, left[cell / Vectors * product.left.rowStride]),
                                    hn::LoadU(tag, right + cell % Vectors * lanes), sums[cell]);
    }

    float* const out = product.out;
    if (const float* const gate = product.gate) {
#pragma GCC unroll 24
        for (std::size_t cell = 0; cell < cells; ++cell) {
            const auto open = hn::Gt(hn::LoadU(tag, gate + offset(cell, columns)), hn::Zero(tag));
            hn::StoreU(hn::IfThenElseZero(open, sums[cell]), tag, out + offset(cell, columns));
        }
    } else if (product.rectify) {
#pragma GCC unroll 24
        for (std::size_t cell = 0; cell < cells; ++cell)
            hn::StoreU(hn::Max(sums[cell], hn::Zero(tag)), tag, out + offset(cell, columns));
    } else {
#pragma GCC unroll 24
        for (std::size_t cell = 0; cell < cells; ++cell) hn::StoreU(sums[cell], tag, out + offset(cell, columns));
    }
}

/// Fills strips of `Vectors` from `column` on, and returns where it stopped.
template <std::size_t Vectors, class Tag>
HWY_NOINLINE std::size_t multiplyStrips(Tag tag, const Product product, std::size_t column) {
    for (; column + Vectors * hn::Lanes(tag) <= product.columns; column += Vectors * hn::Lanes(tag)) {
        std::size_t row = 0;
        for (; row + tileRows <= product.rows; row += tileRows)
            multiplyTile<tileRows, Vectors>(tag, product, row, column);
        for (; row + 4 <= product.rows; row += 4) multiplyTile<4, Vectors>(tag, product, row, column);
        for (; row + 2 <= product.rows; row += 2) multiplyTile<2, Vectors>(tag, product, row, column);
        if (row < product.rows) multiplyTile<1, Vectors>(tag, product, row, column);
    }
    return column;
}

/// One column has no width to put in a vector, but its depth has.
template <std::size_t Rows>
HWY_INLINE void multiplyByColumn(const Product& product, std::size_t row) {
    const hn::ScalableTag<float> tag;
    const std::size_t stride = product.left.rowStride;
    const float* left = product.left.values + row * stride;
    hn::Vec<decltype(tag)> sums[Rows];  // NOLINT(modernize-avoid-c-arrays): as above.
#pragma GCC unroll 4
    for (std::size_t below = 0; below < Rows; ++below) sums[below] = hn::Zero(tag);
    std::size_t step = 0;
    for (; step + hn::Lanes(tag) <= product.depth; step += hn::Lanes(tag)) {
#pragma GCC unroll 4
        for (std::size_t below = 0; below < Rows; ++below)
            sums[below] = hn::MulAdd(hn::LoadU(tag, left + below * stride + step), hn::LoadU(tag, product.right + step),
                                     sums[below]);
    }
#pragma GCC unroll 4
    for (std::size_t below = 0; below < Rows; ++below) {
        float sum = hn::GetLane(hn::SumOfLanes(tag, sums[below]));
        for (std::size_t rest = step; rest < product.depth; ++rest)
            sum += left[below * stride + rest] * product.right[rest];
        product.out[row + below] =
            product.start != nullptr ? sum + product.start[(row + below) * product.startStride] : sum;
    }
}

void multiplyKernel(const Product& product) {
    if (product.columns == 1 && product.left.columnStride == 1 && !product.rectify && product.gate == nullptr) {
        std::size_t row = 0;
        for (; row + 4 <= product.rows; row += 4) multiplyByColumn<4>(product, row);
        for (; row < product.rows; ++row) multiplyByColumn<1>(product, row);
        return;
    }
    const hn::ScalableTag<float> wide;
    std::size_t column = 0;
    // A lone row has too few sums in a usual tile to hide how long each addition takes.
    for (; product.rows == 1 && column + 8 * hn::Lanes(wide) <= product.columns; column += 8 * hn::Lanes(wide))
        multiplyTile<1, 8>(wide, product, 0, column);
    if (column < product.columns) column = multiplyStrips<tileVectors>(wide, product, column);
    if (column < product.columns) column = multiplyStrips<1>(wide, product, column);
    if (column < product.columns) column = multiplyStrips<1>(hn::CappedTag<float, 4>(), product, column);
    if (column < product.columns) multiplyStrips<1>(hn::CappedTag<float, 1>(), product, column);
}

#if HWY_TARGET != HWY_SCALAR
HWY_INLINE void transposeFourByFour(const float* from, std::size_t fromStride, float* to, std::size_t toStride) {
    const hn::Full128<float> tag;
    const auto first = hn::LoadU(tag, from);
    const auto second = hn::LoadU(tag, from + fromStride);
    const auto third = hn::LoadU(tag, from + 2 * fromStride);
    const auto fourth = hn::LoadU(tag, from + 3 * fromStride);
    const auto evenLeft = hn::InterleaveLower(tag, first, third);
    const auto evenRight = hn::InterleaveUpper(tag, first, third);
    const auto oddLeft = hn::InterleaveLower(tag, second, fourth);
    const auto oddRight = hn::InterleaveUpper(tag, second, fourth);
    hn::StoreU(hn::InterleaveLower(tag, evenLeft, oddLeft), tag, to);
    hn::StoreU(hn::InterleaveUpper(tag, evenLeft, oddLeft), tag, to + toStride);
    hn::StoreU(hn::InterleaveLower(tag, evenRight, oddRight), tag, to + 2 * toStride);
    hn::StoreU(hn::InterleaveUpper(tag, evenRight, oddRight), tag, to + 3 * toStride);
}
#endif

void transposeKernel(const float* from, std::size_t rows, std::size_t columns, float* to) {
    std::size_t row = 0;
#if HWY_TARGET != HWY_SCALAR
    // Sixteen rows fill a cache line of the result in one visit.
    for (; row + 16 <= rows && columns % 4 == 0; row += 16) {
        for (std::size_t column = 0; column < columns; column += 4) {
#pragma GCC unroll 4
            for (std::size_t part = 0; part < 16; part += 4)
                transposeFourByFour(from + (row + part) * columns + column, columns, to + column * rows + row + part,
                                    rows);
        }
    }
#endif
    for (; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) to[column * rows + row] = from[row * columns + column];
    }
}

}  // namespace sightline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sightline {

HWY_EXPORT(multiplyKernel);
HWY_EXPORT(transposeKernel);

void multiply(const Product& product) {
    HWY_DYNAMIC_DISPATCH(multiplyKernel)(product);
}

void transpose(const float* from, std::size_t rows, std::size_t columns, float* to) {
    HWY_DYNAMIC_DISPATCH(transposeKernel)(from, rows, columns, to);
}

}  // namespace sightline
#endif
