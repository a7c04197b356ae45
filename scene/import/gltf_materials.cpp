#include "scene/import/gltf_materials.h"

#include <fmt/format.h>

#include "core/base/error.h"

namespace sightline {
namespace {

Wrap wrapOf(const JsonNode& sampler, const char* key) {
    constexpr double clampToEdge = 33071;
    constexpr double mirroredRepeat = 33648;
    const double mode = numberOr(sampler, key, 0);
    return mode == clampToEdge ? Wrap::Clamp : mode == mirroredRepeat ? Wrap::Mirror : Wrap::Repeat;
}

}  // namespace

void GltfMaterials::readTexture(const JsonNode& use, GltfMaterial& result) {
    const JsonNode& texture = file_.item("textures", use["index"]);
    const std::optional<JsonNode> source =
        texture.has("source") ? texture["source"] : findIn(texture, {"extensions", "EXT_texture_webp", "source"});
    if (!source) texture.fail("has no PNG, JPEG or WebP picture. Export the model without KTX textures");
    const auto [image, isNew] = images_.try_emplace(file_.indexIn("images", *source));
    if (isNew) {
        const JsonNode& picture = file_.item("images", *source);
        const std::string bytes =
            picture.has("uri") ? file_.uriBytes(picture["uri"]) : std::string(file_.viewBytes(picture["bufferView"]));
        try {
            image->second = decoder_.decode(bytes);
        } catch (const InputError& error) {
            picture.fail(error.what());
        }
    }
    result.material.texture = image->second.color;
    result.material.alpha = image->second.alpha;
    if (texture.has("sampler")) {
        const JsonNode& sampler = file_.item("samplers", texture["sampler"]);
        result.material.wrap = {wrapOf(sampler, "wrapS"), wrapOf(sampler, "wrapT")};
    }
    double uvSet = numberOr(use, "texCoord", 0);
    if (const std::optional<JsonNode> transform = findIn(use, {"extensions", "KHR_texture_transform"})) {
        uvSet = numberOr(*transform, "texCoord", uvSet);
        const Eigen::Vector2d offset = vectorOr(*transform, "offset", Eigen::Vector2d::Zero());
        const Eigen::Vector2d scale = vectorOr(*transform, "scale", Eigen::Vector2d::Ones());
        // V points down, so the extension's anticlockwise turn is a negative one.
        const Eigen::Affine2d textureFromUv = Eigen::Translation2d(offset) *
                                              Eigen::Rotation2Dd(-numberOr(*transform, "rotation", 0)) *
                                              Eigen::Scaling(scale);
        result.textureFromUv = textureFromUv.cast<float>();
    }
    result.uvAttribute = fmt::format("TEXCOORD_{:g}", uvSet);
}

GltfMaterial GltfMaterials::read(const JsonNode& material) {
    GltfMaterial result;
    Material& own = result.material;
    Eigen::Vector4d color = Eigen::Vector4d::Ones();
    const std::optional<JsonNode> glossy = findIn(material, {"extensions", "KHR_materials_pbrSpecularGlossiness"});
    if (const std::optional<JsonNode> surface = glossy ? glossy : findIn(material, {"pbrMetallicRoughness"})) {
        color = vectorOr(*surface, glossy ? "diffuseFactor" : "baseColorFactor", color).cwiseMax(0).cwiseMin(1);
        if (const std::optional<JsonNode> use = findIn(*surface, {glossy ? "diffuseTexture" : "baseColorTexture"}))
            readTexture(*use, result);
    }
    own.color = color.head<3>().cast<float>().unaryExpr(&srgbFromLinear);
    own.glow = findIn(material, {"extensions", "KHR_materials_unlit"}) ? 1 : 0;
    own.doubleSided = isTrue(material, "doubleSided");

    const std::string mode = material.has("alphaMode") ? material["alphaMode"].text() : "OPAQUE";
    result.blends = mode == "BLEND";
    if (result.blends) {
        own.opacity = static_cast<float>(color.w());
    } else if (mode == "MASK") {
        const double cutoff = numberOr(material, "alphaCutoff", 0.5);
        own.opacity = color.w() >= cutoff ? 1 : 0;
        file_.spend(static_cast<double>(own.alpha.total()) / 8, material);
        // Into a picture of its own, since other materials share the texture's.
        if (!own.alpha.empty() && color.w() > 0) own.alpha = cv::Mat(own.alpha >= 255 * cutoff / color.w());
    } else {
        own.alpha.release();
    }
    if (const std::optional<JsonNode> glass = findIn(material, {"extensions", "KHR_materials_transmission"})) {
        // Even clear glass reflects about a tenth.
        own.opacity *= 1 - 0.9F * static_cast<float>(std::clamp(numberOr(*glass, "transmissionFactor", 0), 0.0, 1.0));
    }
    return result;
}

}  // namespace sightline
