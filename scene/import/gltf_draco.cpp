// KHR_draco_mesh_compression.
#include <draco/compression/decode.h>

#include "scene/import/gltf_file.h"

namespace sightline {

void GltfFile::decompress(const JsonNode& primitive) {
    const std::optional<JsonNode> coded = findIn(primitive, {"extensions", "KHR_draco_mesh_compression"});
    if (!coded || accessors_.contains(indexIn("accessors", primitive["indices"]))) return;
    const std::string_view bytes = viewBytes((*coded)["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) coded->fail("its compressed data is damaged: " + decoded.status().error_msg_string());
    const std::unique_ptr<draco::Mesh> mesh = std::move(decoded).value();

    spend(3.0 * mesh->num_faces(), *coded);
    Numbers& corners = accessors_[indexIn("accessors", primitive["indices"])];
    corners.resize(3 * Eigen::Index{mesh->num_faces()}, 1);
    for (std::uint32_t i = 0; i < corners.rows(); ++i)
        corners(i, 0) = mesh->face(draco::FaceIndex(i / 3))[i % 3].value();

    constexpr int widest = 16;
    for (const std::string& name : (*coded)["attributes"].keys()) {
        const JsonNode id = (*coded)["attributes"][name];
        const draco::PointAttribute* attribute = mesh->GetAttributeByUniqueId(id.integer(0, INT32_MAX));
        if (attribute == nullptr) id.fail("the compressed data has no such attribute");
        spend(static_cast<double>(mesh->num_points()) * attribute->num_components(), id);
        const JsonNode index = primitive["attributes"][name];
        // Padded to four, so that no accessor is narrower than its reader expects.
        const int width = std::clamp<int>(attribute->num_components(), name.starts_with("COLOR") ? 3 : 4, widest);
        Numbers values = Numbers::Zero(mesh->num_points(), width);
        for (std::uint32_t point = 0; point < mesh->num_points(); ++point) {
            attribute->ConvertValue(attribute->mapped_index(draco::PointIndex(point)), static_cast<std::int8_t>(width),
                                    &values(point, 0));
        }
        const int bits = 8 * draco::DataTypeLength(attribute->data_type());
        if (isTrue(item("accessors", index), "normalized") && !attribute->normalized() && bits <= 16) {
            const bool isSigned = attribute->data_type() == draco::DT_INT8 || attribute->data_type() == draco::DT_INT16;
            values /= (1 << (isSigned ? bits - 1 : bits)) - 1;
        }
        accessors_.try_emplace(indexIn("accessors", index), std::move(values));
    }
}

}  // namespace sightline
