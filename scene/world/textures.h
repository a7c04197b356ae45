#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <string>

// Generated pictures for the built-in worlds. Colours are written 0xRRGGBB.
namespace sightline::texture {

// These repeat without a seam. Those that take no colour are pale, for a material's colour to tint.
cv::Mat3b mottled(double contrast);
cv::Mat3b woodGrain();
cv::Mat3b marble();
cv::Mat3b bark();
cv::Mat3b asphalt();
cv::Mat3b paving();
/// Rows of blocks, each between two colours, over `grain`. Each row is shifted by `stagger` of a block.
cv::Mat3b blocks(cv::Size count, double stagger, std::uint32_t first, std::uint32_t second, std::uint32_t joint,
                 const cv::Mat3b& grain);
cv::Mat3b bricks(std::uint32_t first, std::uint32_t second);
/// Overlapping blades or leaves, `length` pixels long and between two colours.
cv::Mat3b greenery(std::uint32_t dark, std::uint32_t light, int length, int width);
/// Four storeys of four windows in `wall`, which repeats four times each way. `glazing` is a window's share of its bay.
cv::Mat3b facade(const cv::Mat3b& wall, std::uint32_t tint, double glazing);
cv::Mat3b stripes(std::uint32_t first, std::uint32_t second);

// These fill one face.
cv::Mat3b painting(int number);
cv::Mat3b bookSpines(int number);
/// A titled line chart of made-up wiggles.
cv::Mat3b chart(const std::string& title, std::uint32_t paper, std::uint32_t ink);
cv::Mat3b rug();
/// It points along the diagonal from (0, 0) to (1, 1).
cv::Mat3b leaf();
/// Four times as wide as it is high.
cv::Mat3b sign(const std::string& text, std::uint32_t board, std::uint32_t ink);
cv::Mat3b shopWindow(int number);
/// As World::sky describes it.
cv::Mat3b sky(const Eigen::Vector3f& towardsSun);

}  // namespace sightline::texture
