#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <string_view>

namespace sightline {

struct TexturePixels {
    cv::Mat3b color;
    /// Empty for a picture that is opaque throughout.
    cv::Mat1b alpha;
};

/// Decodes one model's textures, and refuses more than 512 MB of them.
class TextureDecoder {
public:
    /// Throws an InputError with only the cause.
    TexturePixels decode(std::string_view bytes);

private:
    std::size_t decodedBytes_ = 0;
};

float srgbFromLinear(float linear);

}  // namespace sightline
