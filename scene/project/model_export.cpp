#include "scene/project/model_export.h"

#include <QImage>
#include <map>

#include "core/files/json.h"
#include "core/pictures/image_file.h"

namespace sightline {
namespace {

constexpr int glFloat = 5126;
constexpr int glUnsignedInt = 5125;
/// In the order of Wrap.
constexpr std::array glWrapModes = {10497, 33071, 33648};

double linearFromSrgb(double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

std::string word(std::size_t value) {
    return {char(value), char(value >> 8), char(value >> 16), char(value >> 24)};
}

std::string chunk(const std::string& type, std::string bytes, char padding) {
    bytes.resize((bytes.size() + 3) / 4 * 4, padding);
    return word(bytes.size()) + type + bytes;
}

class GlbWriter {
public:
    void add(const Mesh& mesh) {
        Eigen::AlignedBox3f box;
        for (const Eigen::Vector3f& position : mesh.positions) box.extend(position);
        const std::size_t positions = accessor(mesh.positions, "VEC3", glFloat);
        root_["accessors"][positions]["min"] = {box.min().x(), box.min().y(), box.min().z()};
        root_["accessors"][positions]["max"] = {box.max().x(), box.max().y(), box.max().z()};
        Json attributes = {{"POSITION", positions},
                           {"NORMAL", accessor(mesh.normals, "VEC3", glFloat)},
                           {"TEXCOORD_0", accessor(mesh.uvs, "VEC2", glFloat)}};
        if (!mesh.colors.empty()) {
            std::vector<Eigen::Vector3f> linear = mesh.colors;
            for (Eigen::Vector3f& color : linear)
                color = color.cast<double>().unaryExpr(&linearFromSrgb).cast<float>().eval();
            attributes["COLOR_0"] = accessor(linear, "VEC3", glFloat);
        }
        primitives_.push_back({{"attributes", attributes},
                               {"indices", accessor(mesh.triangles, "SCALAR", glUnsignedInt, 3)},
                               {"material", material(mesh.material)}});
    }

    std::string finish() {
        append("meshes", {{"primitives", primitives_}});
        append("nodes", {{"mesh", 0}});
        root_["scene"] = append("scenes", {{"nodes", {0}}});
        append("buffers", {{"byteLength", binary_.size()}});
        const std::string chunks = chunk("JSON", toText(root_), ' ') + chunk({"BIN\0", 4}, binary_, '\0');
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

private:
    std::size_t append(const char* list, const Json& item) {
        root_[list].push_back(item);
        return root_[list].size() - 1;
    }

    std::size_t view(const void* data, std::size_t size) {
        binary_.resize((binary_.size() + 3) / 4 * 4);
        binary_.append(static_cast<const char*>(data), size);
        return append("bufferViews", {{"buffer", 0}, {"byteOffset", binary_.size() - size}, {"byteLength", size}});
    }

    template <typename T>
    std::size_t accessor(const std::vector<T>& items, const char* type, int componentType, int perItem = 1) {
        return append("accessors", {{"bufferView", view(items.data(), items.size() * sizeof(T))},
                                    {"componentType", componentType},
                                    {"count", items.size() * perItem},
                                    {"type", type}});
    }

    std::size_t texture(const Material& source) {
        const auto [image, added] = images_.try_emplace({source.texture.data, source.alpha.data});
        if (added) {
            QImage picture = toQImage(source.texture);
            if (const cv::Mat1b& alpha = source.alpha; !alpha.empty()) {
                picture.setAlphaChannel(
                    QImage(alpha.data, alpha.cols, alpha.rows, qsizetype(alpha.step), QImage::Format_Grayscale8));
            }
            const std::string png = encodePng(picture);
            image->second = append("images", {{"bufferView", view(png.data(), png.size())}, {"mimeType", "image/png"}});
        }
        const std::size_t sampler = append("samplers", {{"wrapS", glWrapModes.at(std::size_t(source.wrap[0]))},
                                                        {"wrapT", glWrapModes.at(std::size_t(source.wrap[1]))}});
        return append("textures", {{"source", image->second}, {"sampler", sampler}});
    }

    std::size_t material(const Material& source) {
        const Eigen::Vector3d color = source.color.cast<double>().unaryExpr(&linearFromSrgb);
        Json surface = {{"baseColorFactor", {color.x(), color.y(), color.z(), source.opacity}}, {"metallicFactor", 0}};
        if (!source.texture.empty()) surface["baseColorTexture"] = {{"index", texture(source)}};
        Json item = {{"pbrMetallicRoughness", surface}, {"doubleSided", source.doubleSided}};
        if (source.opacity < 1 || !source.alpha.empty()) item["alphaMode"] = "BLEND";
        if (source.glow > 0.5F) {
            item["extensions"]["KHR_materials_unlit"] = Json::object();
            root_["extensionsUsed"] = {"KHR_materials_unlit"};
        }
        return append("materials", item);
    }

    Json root_ = {{"asset", {{"version", "2.0"}, {"generator", "Sightline"}}}};
    Json primitives_ = Json::array();
    std::string binary_;
    std::map<std::pair<const uchar*, const uchar*>, std::size_t> images_;
};

}  // namespace

std::string toGlb(const Model& model) {
    GlbWriter writer;
    for (const Mesh& mesh : model.meshes) {
        if (!mesh.triangles.empty()) writer.add(mesh);
    }
    return writer.finish();
}

}  // namespace sightline
