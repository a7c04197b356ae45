#include "core/video/yuv.h"

#include <array>
#include <span>

namespace sightline {

cv::Mat1w toYuvPlane(const cv::Mat& picture, int plane, VideoMatrix matrix) {
    if (matrix == VideoMatrix::Auto) matrix = usualMatrix(picture.size());
    const cv::Vec3d luma =
        matrix == VideoMatrix::Bt709 ? cv::Vec3d(0.2126, 0.7152, 0.0722) : cv::Vec3d(0.299, 0.587, 0.114);
    const std::array<cv::Vec3d, 3> rows{luma * 876, (cv::Vec3d(0, 0, 1) - luma) * (448 / (1 - luma[2])),
                                        (cv::Vec3d(1, 0, 0) - luma) * (448 / (1 - luma[0]))};
    const cv::Vec3i weights = rows.at(plane) * (65536.0 / 255);
    const int offset = ((plane == 0 ? 64 : 512) << 16) + (1 << 15);
    const int channels = picture.channels();
    cv::Mat1w samples(picture.size());
    for (int y = 0; y < picture.rows; ++y) {
        const std::uint8_t* pixel = picture.ptr(y);
        for (std::uint16_t& sample : std::span(samples[y], samples.cols)) {
            sample = (offset + weights[0] * pixel[0] + weights[1] * pixel[1] + weights[2] * pixel[2]) >> 16;
            pixel += channels;
        }
    }
    return samples;
}

}  // namespace sightline
