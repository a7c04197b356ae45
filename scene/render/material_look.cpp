#include "scene/render/material_look.h"

namespace sightline {
namespace {

/// The two texels around a coordinate along one axis.
struct TexelPair {
    int first;
    int second;
    float secondShare;
};

TexelPair texelsAround(float coordinate, int size, Wrap wrap) {
    if (!std::isfinite(coordinate)) coordinate = 0;
    if (wrap == Wrap::Repeat) coordinate -= std::floor(coordinate);
    if (wrap == Wrap::Mirror) coordinate = std::abs(coordinate - 2 * std::round(coordinate / 2));
    const float place = std::clamp(coordinate, 0.0F, 1.0F) * float(size) - 0.5F;
    const int first = cvFloor(place);
    const bool repeats = wrap == Wrap::Repeat;
    return {first >= 0 ? first : (repeats ? size - 1 : 0), first + 1 < size ? first + 1 : (repeats ? 0 : size - 1),
            place - float(first)};
}

template <typename Value, typename Texel>
Value bilinearAt(const cv::Mat_<Texel>& picture, const std::array<Wrap, 2>& wrap, const Eigen::Vector2f& uv) {
    const TexelPair x = texelsAround(uv.x(), picture.cols, wrap[0]);
    const TexelPair y = texelsAround(uv.y(), picture.rows, wrap[1]);
    const auto alongRow = [&](int row) -> Value {
        return Value(picture(row, x.first)) * (1 - x.secondShare) + Value(picture(row, x.second)) * x.secondShare;
    };
    return (alongRow(y.first) * (1 - y.secondShare) + alongRow(y.second) * y.secondShare) / 255;
}

}  // namespace

bool needsBlending(const Material& material) {
    return material.opacity < 1 || !material.alpha.empty();
}

Eigen::Vector3f colorAt(const Material& material, const Eigen::Vector2f& uv) {
    if (material.texture.empty()) return material.color;
    return material.color.cwiseProduct(Eigen::Vector3f(bilinearAt<cv::Vec3f>(material.texture, material.wrap, uv).val));
}

float opacityAt(const Material& material, const Eigen::Vector2f& uv) {
    return material.opacity * (material.alpha.empty() ? 1 : bilinearAt<float>(material.alpha, material.wrap, uv));
}

}  // namespace sightline
