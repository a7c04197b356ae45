#include "scene/import/model_import.h"

#include "core/base/error.h"
#include "scene/import/import_limits.h"
#include "scene/import/model_formats.h"

namespace sightline {
namespace {

void checkImportedMesh(Mesh& mesh, const std::filesystem::path& path) {
    if (!std::ranges::all_of(mesh.positions, [](const Eigen::Vector3f& position) { return position.norm() < 1e9F; })) {
        throw InputError(path, "a vertex is not a number, or lies beyond 1e9");
    }
    if (!std::ranges::all_of(mesh.uvs, [](const Eigen::Vector2f& uv) { return uv.norm() < 1e6F; })) {
        throw InputError(path, "a texture coordinate is not a number, or lies beyond 1e6");
    }
    for (Eigen::Vector3f& normal : mesh.normals) {
        if (!(normal.norm() > 0.5F)) normal = Eigen::Vector3f::UnitY();
    }
}

}  // namespace

bool isModelFile(const std::filesystem::path& path) {
    const std::string extension = lowerExtension(path);
    return extension == ".gltf" || extension == ".glb" || extension == ".obj";
}

Model importModel(const std::filesystem::path& path) {
    if (!isModelFile(path)) throw InputError(path, "a model must be a .gltf, .glb or .obj file");
    std::error_code error;
    const std::uintmax_t bytes = std::filesystem::file_size(path, error);
    if (error) throw InputError(path, error.message());
    if (bytes > mostModelBytes) throw InputError(path, "is larger than 512 MB");
    Model model = lowerExtension(path) == ".obj" ? importObj(path) : importGltf(path);
    if (model.meshes.empty()) throw InputError(path, "holds no triangles");
    for (Mesh& mesh : model.meshes) checkImportedMesh(mesh, path);
    return model;
}

bool facesPlusZ(const std::filesystem::path& path) {
    return lowerExtension(path) != ".obj";
}

Model turnedAround(Model model) {
    for (Mesh& mesh : model.meshes) {
        for (std::vector<Eigen::Vector3f>* vectors : {&mesh.positions, &mesh.normals}) {
            for (Eigen::Vector3f& vector : *vectors) vector = {-vector.x(), vector.y(), -vector.z()};
        }
    }
    return model;
}

}  // namespace sightline
