#include "scene/import/texture_file.h"

#include <stb/stb_image.h>

#include <QImage>

#include "core/base/error.h"
#include "core/pictures/image_file.h"
#include "scene/import/import_limits.h"

namespace sightline {
namespace {

/// Qt reads only uncompressed TGA of the second version, which few modellers write.
QImage decodeTga(std::string_view bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0 || 4.0 * width * height > mostModelBytes)
        return {};
    stbi_uc* pixels = stbi_load_from_memory(data, size, &width, &height, nullptr, 4);
    return pixels == nullptr ? QImage()
                             : QImage(pixels, width, height, QImage::Format_RGBA8888, stbi_image_free, pixels);
}

}  // namespace

TexturePixels TextureDecoder::decode(std::string_view bytes) {
    // TGA has no signature, but its second byte is 0 or 1, which is so of no other picture.
    const bool isTga = bytes.size() > 18 && static_cast<unsigned char>(bytes[1]) <= 1;
    const QImage image = isTga ? decodeTga(bytes) : QImage::fromData(QByteArrayView(bytes));
    if (image.isNull()) throw InputError("is not a PNG, JPEG, WebP, BMP or TGA picture of up to 256 MB");
    decodedBytes_ += 3 * static_cast<std::size_t>(image.width()) * image.height();
    if (decodedBytes_ > mostModelBytes) throw InputError("the textures take more than 512 MB");
    const QImage rgba = image.convertToFormat(QImage::Format_RGBA8888);
    const cv::Mat4b pixels(rgba.height(), rgba.width(),
                           reinterpret_cast<cv::Vec4b*>(const_cast<uchar*>(rgba.constBits())), rgba.bytesPerLine());
    TexturePixels texture{withoutAlpha(pixels), {}};
    cv::extractChannel(pixels, texture.alpha, 3);
    if (cv::countNonZero(texture.alpha != 255) == 0) texture.alpha.release();
    return texture;
}

float srgbFromLinear(float linear) {
    linear = linear > 0 ? std::min(linear, 1.0F) : 0;
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

}  // namespace sightline
