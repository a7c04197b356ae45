#pragma once

#include <opencv2/core/mat.hpp>

#include "core/arithmetic/random.h"

// What the generated textures are made with.
namespace sightline::texture {

cv::Scalar ink(std::uint32_t hex);
cv::Scalar between(std::uint32_t first, std::uint32_t second, double share);

/// Smooth noise of about ±1 that repeats. `cells` is the coarsest octave's grid; each further one is twice as fine.
cv::Mat1f noise(cv::Size size, cv::Size cells, int octaves, std::uint64_t seed, double persistence = 0.6);

/// Multiplies each pixel by 1 + amount · pattern.
cv::Mat3b shaded(const cv::Mat3b& picture, const cv::Mat1f& pattern, double amount);

cv::Mat3b plain(cv::Size size, std::uint32_t color);

/// From one colour at the top to another at the bottom.
void fillGradient(const cv::Mat3b& area, const cv::Scalar& top, const cv::Scalar& bottom);

/// One of a set of strong colours that go together.
std::uint32_t accent(Random& random);

}  // namespace sightline::texture
