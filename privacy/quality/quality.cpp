#include "privacy/quality/quality.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <opencv2/core/utility.hpp>
#include <vector>

#include "core/process/parallel.h"

namespace sightline {
namespace {

/// The sums over a window's height for one channel of one column. SSIM needs only the sum and the difference of the two
/// pictures, and their squares. Every sum is a whole number below 2^24, so floats hold it exactly.
struct ColumnSums {
    explicit ColumnSums(int count) : sum(count), difference(count), sumSquared(count), differenceSquared(count) {}
    std::vector<float> sum, difference, sumSquared, differenceSquared;
};

/// Adds the rows `reference` and `picture`, and takes away the rows that leave the window.
void slideDown(const std::uint8_t* reference, const std::uint8_t* picture, const std::uint8_t* oldReference,
               const std::uint8_t* oldPicture, int count, float* __restrict sum, float* __restrict difference,
               float* __restrict sumSquared, float* __restrict differenceSquared) {
    for (int i = 0; i < count; ++i) {
        const auto newSum = static_cast<std::int16_t>(reference[i] + picture[i]);
        const auto oldSum = static_cast<std::int16_t>(oldReference[i] + oldPicture[i]);
        const auto newDifference = static_cast<std::int16_t>(reference[i] - picture[i]);
        const auto oldDifference = static_cast<std::int16_t>(oldReference[i] - oldPicture[i]);
        const float sumChange = static_cast<std::int16_t>(newSum - oldSum);
        const float differenceChange = static_cast<std::int16_t>(newDifference - oldDifference);
        sum[i] += sumChange;
        difference[i] += differenceChange;
        sumSquared[i] += sumChange * static_cast<std::int16_t>(newSum + oldSum);
        differenceSquared[i] += differenceChange * static_cast<std::int16_t>(newDifference + oldDifference);
    }
}

/// The total of the scores of all windows along one row, over the three channels.
double scoreRow(const ColumnSums& columns, int width) {
    constexpr float area = ssimWindow * ssimWindow;
    // (0.01 · 255)² and (0.03 · 255)², scaled as the sums below are.
    constexpr float c1 = 2 * 6.5025F * area * area;
    constexpr float c2 = 2 * 58.5225F * area * (area - 1);
    using Pixel = Eigen::Array4f;
    Pixel sum = Pixel::Zero(), difference = sum, sumSquared = sum, differenceSquared = sum, total = sum;
    const auto slide = [&](int x, float sign) {
        sum += sign * Pixel::Map(&columns.sum[4 * x]);
        difference += sign * Pixel::Map(&columns.difference[4 * x]);
        sumSquared += sign * Pixel::Map(&columns.sumSquared[4 * x]);
        differenceSquared += sign * Pixel::Map(&columns.differenceSquared[4 * x]);
    };
    for (int x = 0; x < ssimWindow - 1; ++x) slide(x, 1);
    for (int x = ssimWindow - 1; x < width; ++x) {
        slide(x, 1);
        const Pixel alike = sum.square();
        const Pixel apart = difference.square();
        const Pixel varyAlike = area * sumSquared - alike + c2;
        const Pixel varyApart = area * differenceSquared - apart;
        total += (alike + c1 - apart) * (varyAlike - varyApart) / ((alike + c1 + apart) * (varyAlike + varyApart));
        slide(x - (ssimWindow - 1), -1);
    }
    return total.head<3>().cast<double>().sum();
}

/// The mean over R, G and B of `cost(y, i)` for byte i of row y. Alpha is opaque everywhere, so it costs nothing.
template <typename Cost>
double meanOverChannels(cv::Size size, Cost cost) {
    std::uint64_t total = 0;
    for (int y = 0; y < size.height; ++y) {
        const auto costOf = cost(y);
        std::uint32_t row = 0;
        for (int i = 0; i < 4 * size.width; ++i) row += costOf(i);
        total += row;
    }
    return static_cast<double>(total) / (3.0 * size.area());
}

}  // namespace

double meanSquaredError(const cv::Mat4b& reference, const cv::Mat4b& picture) {
    CV_Assert(reference.size() == picture.size());
    return meanOverChannels(reference.size(), [&](int y) {
        return [first = reference.ptr(y), second = picture.ptr(y)](int i) {
            const auto error = static_cast<std::int16_t>(first[i] - second[i]);
            return error * error;
        };
    });
}

double psnrOf(double meanSquaredError) {
    return std::min(highestPsnr, 10 * std::log10(255 * 255 / meanSquaredError));
}

double psnr(const cv::Mat4b& reference, const cv::Mat4b& picture) {
    return psnrOf(meanSquaredError(reference, picture));
}

double ssim(const cv::Mat4b& reference, const cv::Mat4b& picture) {
    CV_Assert(reference.size() == picture.size() && std::min(reference.rows, reference.cols) >= ssimWindow);
    constexpr int bandHeight = 96;
    const int rows = reference.rows - ssimWindow + 1;
    const int count = 4 * reference.cols;
    const std::vector<std::uint8_t> nothing(count);
    std::vector<double> totals(cv::divUp(rows, bandHeight));
    parallelFor(static_cast<int>(totals.size()), [&](int band) {
        ColumnSums columns(count);
        const int top = band * bandHeight;
        for (int y = top; y < std::min(top + bandHeight, rows) + ssimWindow - 1; ++y) {
            const int old = y - ssimWindow;
            slideDown(reference.ptr(y), picture.ptr(y), old >= top ? reference.ptr(old) : nothing.data(),
                      old >= top ? picture.ptr(old) : nothing.data(), count, columns.sum.data(),
                      columns.difference.data(), columns.sumSquared.data(), columns.differenceSquared.data());
            if (old >= top - 1) totals[band] += scoreRow(columns, reference.cols);
        }
    });
    return std::accumulate(totals.begin(), totals.end(), 0.0) / (3.0 * rows * (reference.cols - ssimWindow + 1));
}

double flicker(const cv::Mat4b& referenceBefore, const cv::Mat4b& pictureBefore, const cv::Mat4b& reference,
               const cv::Mat4b& picture) {
    CV_Assert(referenceBefore.size() == reference.size() && pictureBefore.size() == picture.size() &&
              reference.size() == picture.size());
    return meanOverChannels(reference.size(), [&](int y) {
        return [was = referenceBefore.ptr(y), shownBefore = pictureBefore.ptr(y), is = reference.ptr(y),
                shown = picture.ptr(y)](int i) {
            const auto change = static_cast<std::int16_t>(shown[i] - is[i] - shownBefore[i] + was[i]);
            return static_cast<std::uint16_t>(std::max<std::int16_t>(change, static_cast<std::int16_t>(-change)));
        };
    });
}

}  // namespace sightline
