#include "scene/geometry/mesh.h"

namespace sightline {

void Mesh::append(const Mesh& part, const Eigen::Affine3f& meshFromPart) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    const Eigen::Matrix3f forNormals = meshFromPart.linear().inverse().transpose();
    const bool mirrored = meshFromPart.linear().determinant() < 0;
    for (const Eigen::Vector3f& position : part.positions) positions.emplace_back(meshFromPart * position);
    for (const Eigen::Vector3f& normal : part.normals) normals.emplace_back((forNormals * normal).normalized());
    uvs.insert(uvs.end(), part.uvs.begin(), part.uvs.end());
    if (!colors.empty() || !part.colors.empty()) {
        colors.resize(first, Eigen::Vector3f::Ones());
        colors.insert(colors.end(), part.colors.begin(), part.colors.end());
        colors.resize(positions.size(), Eigen::Vector3f::Ones());
    }
    for (const auto& [a, b, c] : part.triangles) {
        triangles.push_back({first + a, first + (mirrored ? c : b), first + (mirrored ? b : c)});
    }
}

Eigen::AlignedBox3f Model::bounds() const {
    Eigen::AlignedBox3f box;
    for (const Mesh& mesh : meshes) {
        for (const Eigen::Vector3f& position : mesh.positions) box.extend(position);
    }
    return box;
}

}  // namespace sightline
