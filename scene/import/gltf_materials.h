#pragma once

#include "scene/geometry/mesh.h"
#include "scene/import/gltf_file.h"
#include "scene/import/texture_file.h"

namespace sightline {

struct GltfMaterial {
    Material material;
    /// The attribute that its texture is laid out by.
    std::string uvAttribute = "TEXCOORD_0";
    Eigen::Affine2f textureFromUv = Eigen::Affine2f::Identity();
    bool blends = false;
};

/// Base colour, alpha, transmission, wrapping and sides. Each picture is decoded once.
class GltfMaterials {
public:
    explicit GltfMaterials(GltfFile& file) : file_(file) {}

    GltfMaterial read(const JsonNode& material);

private:
    void readTexture(const JsonNode& use, GltfMaterial& result);

    GltfFile& file_;
    TextureDecoder decoder_;
    std::map<std::size_t, TexturePixels> images_;
};

}  // namespace sightline
