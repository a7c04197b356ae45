#include "scene/import/model_import.h"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <QImage>
#include <QUrl>
#include <assimp/Importer.hpp>
#include <map>
#include <span>

#include "core/base/error.h"
#include "core/files/files.h"
#include "core/pictures/image_file.h"

namespace sightline {
namespace {

constexpr std::size_t mostBytes = 512 * megabyte;
constexpr std::size_t mostTriangles = 2'000'000;
constexpr std::size_t mostVertices = 3 * mostTriangles;

float toSrgb(float linear) {
    linear = std::clamp(linear, 0.0F, 1.0F);
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

/// KHR_texture_transform, on glTF's coordinates. Assimp hands it over restated for a flipped V axis and a turn about
/// the texture's centre, which this undoes.
Eigen::Affine2f textureTransform(const aiMaterial& material) {
    aiUVTransform given;
    if (material.Get(AI_MATKEY_UVTRANSFORM_DIFFUSE(0), given) != AI_SUCCESS) return Eigen::Affine2f::Identity();
    const float cosine = std::cos(-given.mRotation);
    const float sine = std::sin(-given.mRotation);
    const aiVector2D scale = given.mScaling;
    const Eigen::Translation2f offset(given.mTranslation.x - scale.x / 2 * (sine - cosine + 1),
                                      scale.y / 2 * (sine + cosine - 1) + 1 - scale.y - given.mTranslation.y);
    return offset * Eigen::Rotation2Df(given.mRotation) * Eigen::Scaling(scale.x, scale.y);
}

class ModelReader {
public:
    ModelReader(const std::filesystem::path& path, const aiScene& scene)
        : path_(path), scene_(scene), isObj_(lowerExtension(path) == ".obj") {}

    /// One mesh for each material in use.
    Model read() {
        std::map<unsigned, Mesh> byMaterial;
        for (const auto& [mesh, modelFromMesh] : placedMeshes()) {
            const auto [entry, isNew] = byMaterial.try_emplace(mesh->mMaterialIndex);
            if (isNew) entry->second.material = readMaterial(*scene_.mMaterials[mesh->mMaterialIndex]);
            entry->second.append(readMesh(*mesh), modelFromMesh);
        }
        Model model;
        for (auto& entry : byMaterial) model.meshes.push_back(std::move(entry.second));
        if (model.meshes.empty()) throw InputError(path_, "holds no triangles");
        for (const Mesh& mesh : model.meshes) {
            for (const Eigen::Vector3f& position : mesh.positions) {
                if (!(position.norm() < 1e9F)) throw InputError(path_, "a vertex is not a number, or lies beyond 1e9");
            }
        }
        return model;
    }

private:
    [[nodiscard]] std::vector<std::pair<const aiMesh*, Eigen::Affine3f>> placedMeshes() const {
        std::vector<std::pair<const aiMesh*, Eigen::Affine3f>> placed;
        std::size_t triangles = 0;
        std::size_t vertices = 0;
        std::vector<std::pair<const aiNode*, aiMatrix4x4>> open{{scene_.mRootNode, {}}};
        while (!open.empty()) {
            const aiNode& node = *open.back().first;
            const aiMatrix4x4 matrix = open.back().second * node.mTransformation;
            open.pop_back();
            for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) open.emplace_back(child, matrix);
            const Eigen::Affine3f transform(Eigen::Map<const Eigen::Matrix<float, 4, 4, Eigen::RowMajor>>(&matrix.a1));
            for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
                const aiMesh* mesh = scene_.mMeshes[index];
                // A scale of zero is how exporters hide a part.
                if ((mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0 || matrix.Determinant() == 0) continue;
                triangles += mesh->mNumFaces;
                vertices += mesh->mNumVertices;
                placed.emplace_back(mesh, transform);
            }
            if (triangles > mostTriangles || vertices > mostVertices) {
                throw InputError(path_,
                                 fmt::format("has more than {} triangles or {} vertices", mostTriangles, mostVertices));
            }
        }
        return placed;
    }

    [[nodiscard]] Mesh readMesh(const aiMesh& source) const {
        const aiMaterial& material = *scene_.mMaterials[source.mMaterialIndex];
        int set = 0;
        material.Get(AI_MATKEY_UVWSRC_DIFFUSE(0), set);
        const Eigen::Affine2f transform = textureTransform(material);
        Mesh mesh;
        for (unsigned i = 0; i < source.mNumVertices; ++i) {
            mesh.positions.emplace_back(&source.mVertices[i].x);
            const Eigen::Vector3f normal =
                source.HasNormals() ? Eigen::Vector3f(&source.mNormals[i].x) : Eigen::Vector3f(0, 1, 0);
            mesh.normals.push_back(normal.allFinite() ? normal : Eigen::Vector3f(0, 1, 0));
            const aiVector3D given = source.HasTextureCoords(set) ? source.mTextureCoords[set][i] : aiVector3D();
            const Eigen::Vector2f uv = transform * Eigen::Vector2f(given.x, 1 - given.y);
            if (!(uv.norm() < 1e6F))
                throw InputError(path_, "a texture coordinate is not a number, or lies beyond 1e6");
            mesh.uvs.push_back(uv);
        }
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            if (face.mNumIndices == 3) mesh.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
        }
        return mesh;
    }

    Material readMaterial(const aiMaterial& source) {
        Material material;
        aiString name;
        if (source.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS) {
            cv::Mat3b& texture = textures_[name.C_Str()];
            if (texture.empty()) texture = readTexture(name.C_Str());
            material.texture = texture;
        }
        aiColor4D color(1, 1, 1, 1);
        // In OBJ files a texture stands in for the colour; in glTF it is multiplied by it, and colours are linear.
        if (!isObj_ || material.texture.empty()) source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        material.color = Eigen::Vector3f(color.r, color.g, color.b).cwiseMax(0).cwiseMin(1);
        if (!isObj_) material.color = material.color.unaryExpr(&toSrgb);
        int shading = 0;
        source.Get(AI_MATKEY_SHADING_MODEL, shading);
        material.glow = !isObj_ && shading == aiShadingMode_Unlit ? 1 : 0;
        return material;
    }

    cv::Mat3b readTexture(std::string name) {
        cv::Mat3b texture;
        if (const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str())) {
            // glTF embeds only compressed pictures, whose size in bytes Assimp calls their width.
            const QImage image = QImage::fromData(QByteArrayView(&embedded->pcData->b, embedded->mWidth));
            if (image.isNull()) throw InputError(path_, "texture " + name, "is not a PNG or JPEG picture");
            texture = toColorMat(image);
        } else {
            std::replace(name.begin(), name.end(), '\\', '/');
            if (!isObj_) name = QUrl::fromPercentEncoding(QByteArray::fromStdString(name)).toStdString();
            try {
                texture = readColorImage(path_.parent_path() / name);
            } catch (const InputError& error) {
                throw InputError(path_, "texture", error.what());
            }
        }
        textureBytes_ += texture.total() * texture.elemSize();
        if (textureBytes_ > mostBytes) throw InputError(path_, "its textures take more than 512 MB");
        return texture;
    }

    const std::filesystem::path& path_;
    const aiScene& scene_;
    bool isObj_;
    std::map<std::string, cv::Mat3b> textures_;
    std::size_t textureBytes_ = 0;
};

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
    if (bytes > mostBytes) throw InputError(path, "is larger than 512 MB");

    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(
        path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenNormals);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        throw InputError(path, fmt::format("cannot be read as a model: {}", importer.GetErrorString()));
    }
    return ModelReader(path, *scene).read();
}

}  // namespace sightline
