#pragma once

#include <opencv2/core/mat.hpp>

// Every measure takes RGBA pictures of one size, and looks at R, G and B.
namespace sightline {

/// In squared 8-bit levels.
double meanSquaredError(const cv::Mat4b& reference, const cv::Mat4b& picture);

/// Equal pictures would score infinity, which no mean survives.
constexpr double highestPsnr = 100;

/// In dB, at most `highestPsnr`.
double psnrOf(double meanSquaredError);
double psnr(const cv::Mat4b& reference, const cv::Mat4b& picture);

/// SSIM's window, and so the smallest picture that has a score.
constexpr int ssimWindow = 7;

/// Wang et al. 2004 with scikit-image's defaults: a uniform window, sample variances and the mean over channels.
double ssim(const cv::Mat4b& reference, const cv::Mat4b& picture);

/// The mean change from one frame to the next that the reference does not have, in 8-bit levels. A steady error scores
/// 0.
double flicker(const cv::Mat4b& referenceBefore, const cv::Mat4b& pictureBefore, const cv::Mat4b& reference,
               const cv::Mat4b& picture);

}  // namespace sightline
