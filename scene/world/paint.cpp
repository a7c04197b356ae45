#include "scene/world/paint.h"

#include <opencv2/imgproc.hpp>

namespace sightline::texture {

cv::Scalar ink(std::uint32_t hex) {
    return {double(hex >> 16 & 255), double(hex >> 8 & 255), double(hex & 255)};
}

cv::Scalar between(std::uint32_t first, std::uint32_t second, double share) {
    return ink(first) * (1 - share) + ink(second) * share;
}

cv::Mat1f noise(cv::Size size, cv::Size cells, int octaves, std::uint64_t seed, double persistence) {
    Random random(seed);
    cv::Mat1f sum(cells, 0.0F);
    const auto enlarge = [&sum](cv::Size to) {
        constexpr int rim = 2;
        const cv::Size factor(to.width / sum.cols, to.height / sum.rows);
        cv::Mat1f wrapped;
        cv::copyMakeBorder(sum, wrapped, rim, rim, rim, rim, cv::BORDER_WRAP | cv::BORDER_ISOLATED);
        cv::resize(wrapped, wrapped, {}, factor.width, factor.height, cv::INTER_CUBIC);
        sum = wrapped(cv::Rect(cv::Point(factor * rim), to));
    };
    double amplitude = 0.8;
    for (int octave = 0; octave < octaves; ++octave, amplitude *= persistence) {
        enlarge({std::min(size.width, cells.width << octave), std::min(size.height, cells.height << octave)});
        for (float& value : sum) value += static_cast<float>(random.uniform(-amplitude, amplitude));
    }
    enlarge(size);
    return sum;
}

cv::Mat3b shaded(const cv::Mat3b& picture, const cv::Mat1f& pattern, double amount) {
    const cv::Mat1f factor = 1 + amount * pattern;
    cv::Mat factors;
    cv::cvtColor(factor, factors, cv::COLOR_GRAY2RGB);
    cv::Mat3b result;
    cv::multiply(picture, factors, result, 1, CV_8U);
    return result;
}

cv::Mat3b plain(cv::Size size, std::uint32_t color) {
    return cv::Mat(size, CV_8UC3, ink(color));
}

void fillGradient(const cv::Mat3b& area, const cv::Scalar& top, const cv::Scalar& bottom) {
    for (int y = 0; y < area.rows; ++y) area.row(y).setTo(top + (bottom - top) * (double(y) / area.rows));
}

std::uint32_t accent(Random& random) {
    constexpr std::array<std::uint32_t, 9> colors{0xc8452f, 0xe69a2e, 0xf0d058, 0x2f8a7b, 0x28588f,
                                                  0x7a3f6e, 0x26323f, 0xeee6d4, 0x6d9a45};
    return colors[random.below(colors.size())];
}

}  // namespace sightline::texture
