// glTF 2.0's meshes at rest: with their default morph weights, and skinned to their joints as the nodes stand.
#include <fmt/format.h>

#include <numeric>

#include "scene/import/gltf_materials.h"
#include "scene/import/gltf_nodes.h"
#include "scene/import/import_limits.h"
#include "scene/import/model_formats.h"

namespace sightline {
namespace {

using Numbers = GltfFile::Numbers;
enum class Drawn { Triangles = 4, Strip, Fan };

Drawn modeOf(const JsonNode& primitive) {
    return primitive.has("mode") ? static_cast<Drawn>(primitive["mode"].integer(0, 6)) : Drawn::Triangles;
}

/// Without normals a mesh is flat-shaded, for which no two triangles can share a vertex.
Mesh flatShaded(const Mesh& mesh) {
    Mesh flat;
    for (const auto& corners : mesh.triangles) {
        const Eigen::Vector3f& origin = mesh.positions[corners[0]];
        const Eigen::Vector3f normal = (mesh.positions[corners[1]] - origin).cross(mesh.positions[corners[2]] - origin);
        const auto first = static_cast<std::uint32_t>(flat.positions.size());
        flat.triangles.push_back({first, first + 1, first + 2});
        for (const std::uint32_t corner : corners) {
            flat.positions.push_back(mesh.positions[corner]);
            flat.normals.push_back(normal);
            flat.uvs.push_back(mesh.uvs[corner]);
            if (!mesh.colors.empty()) flat.colors.push_back(mesh.colors[corner]);
        }
    }
    return flat;
}

/// One primitive, with only the vertices that it uses: many may share one long list.
class PrimitiveReader {
public:
    PrimitiveReader(GltfFile& file, const JsonNode& primitive) : file_(file), primitive_(primitive) {
        file.decompress(primitive);
        vertices_ = file.numbers(primitive["attributes"]["POSITION"], 3).rows();
        if (primitive.has("indices")) {
            const auto indices = file.numbers(primitive["indices"], 1).col(0).array();
            if (!(indices >= 0 && indices < static_cast<double>(vertices_)).all())
                primitive["indices"].fail("an index is out of range");
            corners_.assign(indices.begin(), indices.end());
        } else {
            corners_.resize(vertices_);
            std::iota(corners_.begin(), corners_.end(), 0);
        }
        used_ = corners_;
        std::ranges::sort(used_);
        used_.erase(std::unique(used_.begin(), used_.end()), used_.end());
        for (std::uint32_t& corner : corners_) corner = std::ranges::lower_bound(used_, corner) - used_.begin();
    }

    /// Empty if `owner`, which lists attributes, lacks it.
    Numbers attribute(const JsonNode& owner, const std::string& name, int width) {
        if (!owner.has(name)) return {};
        const Numbers& all = file_.numbers(owner[name], width);
        if (all.rows() < vertices_) owner[name].fail("has fewer elements than there are vertices");
        file_.spend(static_cast<double>(used_.size()), owner);
        return all(used_, Eigen::all);
    }
    Numbers attribute(const std::string& name, int width) { return attribute(primitive_["attributes"], name, width); }

    Numbers morphed(const std::string& name, const std::vector<JsonNode>& weights) {
        Numbers values = attribute(name, 3);
        if (values.size() == 0 || !primitive_.has("targets")) return values;
        const std::vector<JsonNode> targets = primitive_["targets"].items(SIZE_MAX);
        for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
            if (weights[i].number() != 0 && targets[i].has(name))
                values.leftCols<3>() += weights[i].number() * attribute(targets[i], name, 3).leftCols<3>();
        }
        return values;
    }

    void skin(const std::vector<Eigen::Affine3d>& modelFromBind, Numbers& positions, Numbers& normals) {
        std::vector<Eigen::Matrix4d> blends(used_.size(), Eigen::Matrix4d::Zero());
        for (int set = 0; primitive_["attributes"].has(fmt::format("JOINTS_{}", set)); ++set) {
            const Numbers joints = attribute(fmt::format("JOINTS_{}", set), 4);
            const Numbers weights = attribute(fmt::format("WEIGHTS_{}", set), 4);
            if (weights.size() == 0) primitive_["attributes"].fail("has joints but no weights");
            for (Eigen::Index i = 0; i < 4 * joints.rows(); ++i) {
                const double joint = joints(i / 4, i % 4);
                if (weights(i / 4, i % 4) == 0) continue;
                if (!(joint >= 0 && joint < static_cast<double>(modelFromBind.size())))
                    primitive_.fail("a vertex names a joint that its skin lacks");
                blends[i / 4] += weights(i / 4, i % 4) * modelFromBind[static_cast<std::size_t>(joint)].matrix();
            }
        }
        for (Eigen::Index vertex = 0; vertex < positions.rows(); ++vertex) {
            const Eigen::Matrix4d& sum = blends[vertex];
            if (sum(3, 3) == 0) continue;
            const Eigen::Affine3d blend(Eigen::Matrix4d(sum / sum(3, 3)));
            positions.row(vertex).head<3>() = blend * Eigen::Vector3d(positions.row(vertex).head<3>());
            if (normals.size() > 0)
                normals.row(vertex).head<3>() = blend.linear() * Eigen::Vector3d(normals.row(vertex).head<3>());
        }
    }

    [[nodiscard]] std::vector<std::array<std::uint32_t, 3>> triangles() const {
        const Drawn mode = modeOf(primitive_);
        std::vector<std::array<std::uint32_t, 3>> list;
        for (std::size_t i = 0; i + 2 < corners_.size(); i += mode == Drawn::Triangles ? 3 : 1) {
            // Every other triangle of a strip is wound the other way.
            const std::size_t swap = mode == Drawn::Strip ? i % 2 : 0;
            list.push_back({corners_[mode == Drawn::Fan ? 0 : i], corners_[i + 1 + swap], corners_[i + 2 - swap]});
        }
        return list;
    }

private:
    GltfFile& file_;
    JsonNode primitive_;
    Eigen::Index vertices_ = 0;
    std::vector<std::uint32_t> corners_;
    std::vector<std::uint32_t> used_;
};

class GltfReader {
public:
    explicit GltfReader(const std::filesystem::path& path)
        : file_(path), materialReader_(file_), nodes_(placeNodes(file_)) {}

    Model read() {
        requireFewTriangles();
        for (const std::size_t index : nodes_.shown) {
            const JsonNode& node = file_.list("nodes")[index];
            const std::vector<Eigen::Affine3d> instances = instancesOf(file_, node);
            for (const JsonNode& primitive : surfacesOf(node)) {
                const bool skinned = node.has("skin") && primitive["attributes"].has("JOINTS_0");
                const Mesh part = readPrimitive(node, primitive, skinned);
                for (const Eigen::Affine3d& nodeFromMesh : instances) {
                    // Only its joints place a skinned mesh.
                    add(primitive, part,
                        skinned ? Eigen::Affine3d::Identity() : nodes_.modelFromNode[index] * nodeFromMesh);
                }
            }
        }
        Model model;
        for (auto& entry : meshes_) model.meshes.push_back(std::move(entry.second));
        return model;
    }

private:
    /// Points and lines hide nothing.
    std::vector<JsonNode> surfacesOf(const JsonNode& node) {
        std::vector<JsonNode> primitives = file_.item("meshes", node["mesh"])["primitives"].items(SIZE_MAX);
        file_.spend(50.0 * static_cast<double>(primitives.size()), node);
        std::erase_if(primitives, [](const JsonNode& each) {
            return modeOf(each) < Drawn::Triangles || !each["attributes"].has("POSITION");
        });
        return primitives;
    }

    void requireFewTriangles() {
        double triangles = 0;
        for (const std::size_t index : nodes_.shown) {
            const JsonNode& node = file_.list("nodes")[index];
            const auto instances = static_cast<double>(instancesOf(file_, node).size());
            for (const JsonNode& primitive : surfacesOf(node)) {
                const JsonNode corners =
                    primitive.has("indices") ? primitive["indices"] : primitive["attributes"]["POSITION"];
                triangles += instances * file_.item("accessors", corners)["count"].number(1) /
                             (modeOf(primitive) == Drawn::Triangles ? 3 : 1);
            }
            if (triangles > mostModelTriangles)
                file_.root().fail(fmt::format("has more than {} triangles", mostModelTriangles));
        }
    }

    /// The default material comes after the file's own.
    std::size_t materialIndexOf(const JsonNode& primitive) {
        return primitive.has("material") ? file_.indexIn("materials", primitive["material"]) : SIZE_MAX;
    }

    const GltfMaterial& materialOf(const JsonNode& primitive) {
        const auto [entry, isNew] = materials_.try_emplace(materialIndexOf(primitive));
        if (isNew && primitive.has("material"))
            entry->second = materialReader_.read(file_.item("materials", primitive["material"]));
        return entry->second;
    }

    std::vector<Eigen::Affine3d> jointsOf(const JsonNode& skin) {
        std::vector<Eigen::Affine3d> modelFromBind;
        for (const JsonNode& joint : skin["joints"].items(SIZE_MAX))
            modelFromBind.push_back(nodes_.modelFromNode[file_.indexIn("nodes", joint)]);
        file_.spend(16.0 * static_cast<double>(modelFromBind.size()), skin);
        if (!skin.has("inverseBindMatrices")) return modelFromBind;
        const Numbers& matrices = file_.numbers(skin["inverseBindMatrices"], 16);
        if (matrices.rows() < std::ssize(modelFromBind) || matrices.cols() != 16)
            skin.fail("has fewer matrices than joints");
        for (Eigen::Index i = 0; i < std::ssize(modelFromBind); ++i)
            modelFromBind[i] = modelFromBind[i] * Eigen::Affine3d(Eigen::Matrix4d(&matrices(i, 0)));
        return modelFromBind;
    }

    Mesh readPrimitive(const JsonNode& node, const JsonNode& primitive, bool skinned) {
        const GltfMaterial& material = materialOf(primitive);
        const JsonNode& weighed = node.has("weights") ? node : file_.item("meshes", node["mesh"]);
        const std::vector<JsonNode> weights =
            weighed.has("weights") ? weighed["weights"].items(10'000) : std::vector<JsonNode>();
        PrimitiveReader reader(file_, primitive);
        Numbers positions = reader.morphed("POSITION", weights);
        Numbers normals = reader.morphed("NORMAL", weights);
        if (skinned) reader.skin(jointsOf(file_.item("skins", node["skin"])), positions, normals);
        const Numbers uvs = reader.attribute(material.uvAttribute, 2);
        const Numbers colors = reader.attribute("COLOR_0", 3);

        Mesh mesh{.positions = {}, .normals = {}, .uvs = {}, .triangles = reader.triangles(), .material = {}};
        for (Eigen::Index i = 0; i < positions.rows(); ++i) {
            mesh.positions.emplace_back(positions(i, 0), positions(i, 1), positions(i, 2));
            if (normals.size() > 0) mesh.normals.emplace_back(normals(i, 0), normals(i, 1), normals(i, 2));
            mesh.uvs.push_back(material.textureFromUv *
                               (uvs.size() > 0 ? Eigen::Vector2f(uvs(i, 0), uvs(i, 1)) : Eigen::Vector2f(0, 0)));
            if (colors.size() > 0)
                mesh.colors.emplace_back(srgbFromLinear(colors(i, 0)), srgbFromLinear(colors(i, 1)),
                                         srgbFromLinear(colors(i, 2)));
        }
        if (normals.size() == 0) mesh = flatShaded(mesh);
        mesh.material = material.material;
        // A mesh has one opacity, so the vertices' are averaged.
        if (material.blends && colors.cols() == 4 && colors.col(3).allFinite())
            mesh.material.opacity *= static_cast<float>(std::clamp(colors.col(3).mean(), 0.0, 1.0));
        return mesh;
    }

    void add(const JsonNode& primitive, const Mesh& part, const Eigen::Affine3d& modelFromPart) {
        // A scale of zero is how exporters hide a part.
        if (modelFromPart.linear().determinant() == 0 || part.triangles.empty()) return;
        const auto [entry, isNew] =
            meshes_.try_emplace({materialIndexOf(primitive), !part.colors.empty(), part.material.opacity});
        if (isNew) entry->second.material = part.material;
        entry->second.append(part, modelFromPart.cast<float>());
    }

    GltfFile file_;
    GltfMaterials materialReader_;
    GltfNodes nodes_;
    std::map<std::size_t, GltfMaterial> materials_;
    /// By material, whether its vertices have colours, and opacity.
    std::map<std::tuple<std::size_t, bool, float>, Mesh> meshes_;
};

}  // namespace

Model importGltf(const std::filesystem::path& path) {
    return GltfReader(path).read();
}

}  // namespace sightline
