#include <assimp/DefaultIOSystem.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <QDir>
#include <assimp/Importer.hpp>
#include <map>
#include <span>

#include "core/base/error.h"
#include "core/base/notice.h"
#include "scene/import/import_limits.h"
#include "scene/import/model_formats.h"
#include "scene/import/texture_file.h"

namespace sightline {
namespace {

/// Exporters write the path that a file had on their own machine. So it is also sought by its name alone, in any
/// letter case, beside the model and in its folders. Empty if it is nowhere.
std::filesystem::path findCompanion(const std::filesystem::path& model, std::string written) {
    std::ranges::replace(written, '\\', '/');
    std::error_code ignored;
    if (std::filesystem::path file = model.parent_path() / written; is_regular_file(file, ignored)) return file;
    const QString name = QString::fromStdString(std::filesystem::path(written).filename());
    const QDir beside(absolute(model).parent_path());
    for (const QString& folder : QStringList{"."} + beside.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        for (const QFileInfo& file : QDir(beside.filePath(folder)).entryInfoList(QDir::Files)) {
            if (file.fileName().compare(name, Qt::CaseInsensitive) == 0) return file.filesystemFilePath();
        }
    }
    return {};
}

/// Finds material libraries for Assimp, which passes over a missing one in silence.
class CompanionFiles : public Assimp::DefaultIOSystem {
public:
    explicit CompanionFiles(std::filesystem::path model) : model_(std::move(model)) {}

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        if (lowerExtension(name) == ".obj") return DefaultIOSystem::Open(name, mode);
        std::error_code ignored;
        const std::filesystem::path file =
            std::filesystem::is_regular_file(name, ignored) ? name : findCompanion(model_, name);
        if (file.empty() && missing.empty()) missing = std::filesystem::path(name).filename();
        foundOne = foundOne || !file.empty();
        return file.empty() ? nullptr : DefaultIOSystem::Open(file.c_str(), mode);
    }

    std::string missing;
    bool foundOne = false;

private:
    std::filesystem::path model_;
};

Mesh readObjMesh(const aiMesh& source) {
    Mesh mesh;
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        mesh.positions.emplace_back(&source.mVertices[i].x);
        mesh.normals.push_back(source.HasNormals() ? Eigen::Vector3f(&source.mNormals[i].x) : Eigen::Vector3f(0, 1, 0));
        const aiVector3D uv = source.HasTextureCoords(0) ? source.mTextureCoords[0][i] : aiVector3D();
        mesh.uvs.emplace_back(uv.x, 1 - uv.y);
        if (source.HasVertexColors(0))
            mesh.colors.emplace_back(Eigen::Vector3f(&source.mColors[0][i].r).cwiseMax(0).cwiseMin(1));
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) mesh.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
    }
    return mesh;
}

class ObjMaterials {
public:
    explicit ObjMaterials(const std::filesystem::path& path) : path_(path) {}

    /// A texture, or the vertices' colours, stand in for the material's colour.
    Material read(const aiMaterial& source, bool verticesHaveColors) {
        Material material{.texture = {}, .doubleSided = true};
        aiString name;
        if (source.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS) {
            const auto [entry, isNew] = textures_.try_emplace(name.C_Str());
            if (isNew) entry->second = readTexture(name.C_Str());
            material.texture = entry->second.color;
            if (source.GetTextureCount(aiTextureType_OPACITY) > 0) material.alpha = entry->second.alpha;
            int mode = aiTextureMapMode_Wrap;
            source.Get(AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0), mode);
            if (mode == aiTextureMapMode_Clamp) material.wrap = {Wrap::Clamp, Wrap::Clamp};
        }
        aiColor4D color(1, 1, 1, 1);
        if (material.texture.empty() && !verticesHaveColors) source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        material.color = Eigen::Vector3f(&color.r).cwiseMax(0).cwiseMin(1);
        source.Get(AI_MATKEY_OPACITY, material.opacity);
        // Some exporters write Tr the other way round, and nobody models what cannot be seen.
        if (!(material.opacity > 0 && material.opacity < 1)) material.opacity = 1;
        return material;
    }

private:
    TexturePixels readTexture(const std::string& name) {
        try {
            const std::filesystem::path file = findCompanion(path_, name);
            if (file.empty()) throw InputError("was not found");
            return decoder_.decode(readFile(file, mostModelBytes));
        } catch (const InputError& error) {
            notify(fmt::format("{}: texture {}: {}. Its material's plain colour is used", path_.string(), name,
                               error.what()));
            return {};
        }
    }

    const std::filesystem::path& path_;
    TextureDecoder decoder_;
    std::map<std::string, TexturePixels> textures_;
};

}  // namespace

Model importObj(const std::filesystem::path& path) {
    Assimp::Importer importer;
    auto* const files = new CompanionFiles(path);
    importer.SetIOHandler(files);
    const aiScene* scene = importer.ReadFile(
        path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenNormals);
    if (scene == nullptr)
        throw InputError(path, fmt::format("cannot be read as a model: {}", importer.GetErrorString()));
    if (!files->missing.empty() && !files->foundOne) {
        notify(
            fmt::format("{}: its materials, {}, were not found, so it is plain grey", path.string(), files->missing));
    }
    ObjMaterials materials(path);
    std::map<std::pair<unsigned, bool>, Mesh> byMaterial;
    std::size_t triangles = 0;
    for (const aiMesh* source : std::span(scene->mMeshes, scene->mNumMeshes)) {
        if ((source->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0) continue;
        triangles += source->mNumFaces;
        if (triangles > mostModelTriangles)
            throw InputError(path, fmt::format("has more than {} triangles", mostModelTriangles));
        const auto [entry, isNew] = byMaterial.try_emplace({source->mMaterialIndex, source->HasVertexColors(0)});
        if (isNew)
            entry->second.material =
                materials.read(*scene->mMaterials[source->mMaterialIndex], source->HasVertexColors(0));
        entry->second.append(readObjMesh(*source), Eigen::Affine3f::Identity());
    }
    Model model;
    for (auto& entry : byMaterial) model.meshes.push_back(std::move(entry.second));
    return model;
}

}  // namespace sightline
