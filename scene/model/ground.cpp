#include "scene/model/ground.h"

namespace sightline {
namespace {

constexpr float reach = 600;
constexpr float surfaceLevel = -0.012F;
constexpr float paintLevel = -0.002F;

Mesh groundMesh(std::uint32_t color) {
    Mesh mesh;
    mesh.material.color = rgb(color);
    return mesh;
}

void addTile(Mesh& mesh, float x0, float z0, float x1, float z1, float level) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), {{x0, level, z0}, {x0, level, z1}, {x1, level, z1}, {x1, level, z0}});
    mesh.normals.resize(mesh.positions.size(), Eigen::Vector3f::UnitY());
    mesh.uvs.resize(mesh.positions.size(), Eigen::Vector2f::Zero());
    mesh.triangles.insert(mesh.triangles.end(), {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
}

/// `quarter` and its three quarter turns about the origin.
Model fourfold(const std::vector<Mesh>& quarter) {
    Model model;
    for (const Mesh& part : quarter) {
        Mesh& whole = model.meshes.emplace_back();
        whole.material = part.material;
        // An exact quarter turn, so that neighbouring tiles meet without a crack.
        const Eigen::Matrix3f turn{{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}};
        Eigen::Affine3f placement = Eigen::Affine3f::Identity();
        for (int i = 0; i < 4; ++i, placement = turn * placement) whole.append(part, placement);
    }
    return model;
}

Model crossing() {
    constexpr float kerb = 4;
    constexpr float verge = 7;
    Mesh road = groundMesh(0x5d636b);
    Mesh pavement = groundMesh(0xbdbab2);
    Mesh grass = groundMesh(0x93b078);
    Mesh paint = groundMesh(0xe9e9e4);
    addTile(road, 0, 0, kerb, kerb, surfaceLevel);
    addTile(road, -kerb, kerb, kerb, reach, surfaceLevel);
    addTile(pavement, kerb, kerb, reach, verge, surfaceLevel);
    addTile(pavement, kerb, verge, verge, reach, surfaceLevel);
    addTile(grass, verge, verge, reach, reach, surfaceLevel);
    for (int stripe = -4; stripe < 4; ++stripe) {
        addTile(paint, float(stripe) + 0.25F, kerb + 0.4F, float(stripe) + 0.75F, verge - 0.2F, paintLevel);
    }
    for (int dash = 0; dash < 24; ++dash)
        addTile(paint, -0.07F, float(9 + 5 * dash), 0.07F, float(11 + 5 * dash), paintLevel);
    return fourfold({road, pavement, grass, paint});
}

Model grid() {
    constexpr int metres = 20;
    Mesh floor = groundMesh(0xb4b9c0);
    Mesh lines = groundMesh(0x9aa1aa);
    addTile(floor, 0, 0, reach, reach, surfaceLevel);
    for (int x = -metres; x <= metres; ++x) {
        const float halfWidth = x % 5 == 0 ? 0.03F : 0.012F;
        addTile(lines, float(x) - halfWidth, 0, float(x) + halfWidth, metres, paintLevel);
    }
    return fourfold({floor, lines});
}

}  // namespace

const std::shared_ptr<const Model>& modelOf(Ground ground) {
    static const std::array models = {std::make_shared<const Model>(crossing()), std::make_shared<const Model>(grid())};
    return models.at(static_cast<std::size_t>(ground));
}

}  // namespace sightline
