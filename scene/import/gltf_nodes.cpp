#include "scene/import/gltf_nodes.h"

#include <fmt/format.h>

namespace sightline {
namespace {

Eigen::Affine3d composePlacement(const Eigen::Vector3d& translation, const Eigen::Vector4d& rotation,
                                 const Eigen::Vector3d& scale) {
    return Eigen::Translation3d(translation) * Eigen::Quaterniond(rotation).normalized() * Eigen::Scaling(scale);
}

Eigen::Affine3d parentFromNode(const JsonNode& node) {
    if (node.has("matrix"))
        return Eigen::Affine3d(Eigen::Matrix4d(vectorOr(node, "matrix", Eigen::VectorXd::Zero(16)).data()));
    return composePlacement(vectorOr(node, "translation", Eigen::Vector3d::Zero()),
                            vectorOr(node, "rotation", Eigen::Vector4d::UnitW()),
                            vectorOr(node, "scale", Eigen::Vector3d::Ones()));
}

std::vector<std::size_t> nodesListed(GltfFile& file, const JsonNode& owner, const char* key) {
    std::vector<std::size_t> indices;
    if (!owner.has(key)) return indices;
    for (const JsonNode& index : owner[key].items(SIZE_MAX)) indices.push_back(file.indexIn("nodes", index));
    return indices;
}

}  // namespace

GltfNodes placeNodes(GltfFile& file) {
    constexpr int deepest = 1000;
    const std::vector<JsonNode>& nodes = file.list("nodes");
    std::vector<bool> hasParent(nodes.size());
    for (const JsonNode& node : nodes) {
        for (const std::size_t child : nodesListed(file, node, "children")) {
            if (hasParent[child]) nodes[child].fail("this node has two parents");
            hasParent[child] = true;
        }
    }
    const std::vector<JsonNode>& scenes = file.list("scenes");
    std::vector<bool> inScene(nodes.size(), scenes.empty());
    if (!scenes.empty()) {
        const JsonNode& scene = file.root().has("scene") ? file.item("scenes", file.root()["scene"]) : scenes.front();
        for (const std::size_t root : nodesListed(file, scene, "nodes")) inScene[root] = true;
    }

    GltfNodes placed{std::vector(nodes.size(), Eigen::Affine3d::Identity()), {}};
    std::vector<int> depths(nodes.size());
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (!hasParent[index]) order.push_back(index);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        const std::size_t index = order[next];
        if (depths[index] > deepest)
            nodes[index].fail(fmt::format("nodes are nested deeper than the limit of {}", deepest));
        placed.modelFromNode[index] = placed.modelFromNode[index] * parentFromNode(nodes[index]);
        if (inScene[index] && nodes[index].has("mesh")) placed.shown.push_back(index);
        for (const std::size_t child : nodesListed(file, nodes[index], "children")) {
            placed.modelFromNode[child] = placed.modelFromNode[index];
            depths[child] = depths[index] + 1;
            inScene[child] = inScene[child] || inScene[index];
            order.push_back(child);
        }
    }
    if (order.size() < nodes.size()) file.root()["nodes"].fail("a node is its own ancestor");
    return placed;
}

std::vector<Eigen::Affine3d> instancesOf(GltfFile& file, const JsonNode& node) {
    const std::optional<JsonNode> lists = findIn(node, {"extensions", "EXT_mesh_gpu_instancing", "attributes"});
    if (!lists || lists->keys().empty()) return {Eigen::Affine3d::Identity()};
    const Eigen::Index count = file.numbers((*lists)[lists->keys().front()], 1).rows();
    file.spend(32.0 * static_cast<double>(count), node);
    const auto column = [&](const char* key, const Eigen::RowVectorXd& usual) -> GltfFile::Numbers {
        if (!lists->has(key)) return usual.replicate(count, 1);
        const GltfFile::Numbers& values = file.numbers((*lists)[key], static_cast<int>(usual.size()));
        if (values.rows() != count) lists->fail("its accessors differ in length");
        return values.leftCols(usual.size());
    };
    const GltfFile::Numbers translations = column("TRANSLATION", Eigen::RowVector3d::Zero());
    const GltfFile::Numbers rotations = column("ROTATION", Eigen::RowVector4d::UnitW());
    const GltfFile::Numbers scales = column("SCALE", Eigen::RowVector3d::Ones());
    std::vector<Eigen::Affine3d> instances;
    instances.reserve(count);
    for (Eigen::Index i = 0; i < count; ++i)
        instances.push_back(composePlacement(translations.row(i), rotations.row(i), scales.row(i)));
    return instances;
}

}  // namespace sightline
