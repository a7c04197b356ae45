#include "widgets/viewport/model_batch.h"

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QTexture>
#include <map>

#include "core/pictures/image_file.h"

namespace sightline {
namespace {

using Qt3DCore::QAttribute;

template <typename T>
QByteArray bytesOf(const std::vector<T>& items) {
    return {reinterpret_cast<const char*>(items.data()), static_cast<qsizetype>(items.size() * sizeof(T))};
}

class MatTextureImage : public Qt3DRender::QPaintedTextureImage {
public:
    explicit MatTextureImage(const Material& material) : image_(toQImage(material.texture)) {
        if (const cv::Mat1b& alpha = material.alpha; !alpha.empty()) {
            image_.setAlphaChannel(
                QImage(alpha.data, alpha.cols, alpha.rows, qsizetype(alpha.step), QImage::Format_Grayscale8));
        }
        setSize(image_.size().boundedTo({2048, 2048}));
    }

protected:
    void paint(QPainter* painter) override {
        painter->setCompositionMode(QPainter::CompositionMode_Source);
        painter->drawImage(QRect({}, size()), image_);
    }

private:
    QImage image_;
};

Qt3DRender::QTexture2D* textureOf(const Material& material) {
    using Mode = Qt3DRender::QTextureWrapMode;
    // In the order of Wrap.
    constexpr std::array modes = {Mode::Repeat, Mode::ClampToEdge, Mode::MirroredRepeat};
    auto* texture = new Qt3DRender::QTexture2D;
    auto* image = new MatTextureImage(material);
    image->update();
    texture->addTextureImage(image);
    texture->setGenerateMipMaps(true);
    texture->setMinificationFilter(Qt3DRender::QAbstractTexture::LinearMipMapNearest);
    texture->setMagnificationFilter(Qt3DRender::QAbstractTexture::Linear);
    texture->wrapMode()->setX(modes.at(static_cast<std::size_t>(material.wrap[0])));
    texture->wrapMode()->setY(modes.at(static_cast<std::size_t>(material.wrap[1])));
    return texture;
}

/// Interleaved floats, each attribute given by its name in the shader and its size.
void addAttributes(Qt3DCore::QGeometry& geometry, Qt3DCore::QBuffer* buffer, uint count, uint divisor,
                   const std::vector<std::pair<const char*, uint>>& layout) {
    uint stride = 0;
    for (const auto& entry : layout) stride += entry.second * sizeof(float);
    uint offset = 0;
    for (const auto& [name, size] : layout) {
        auto* attribute = new QAttribute(buffer, name, QAttribute::Float, size, count, offset, stride);
        attribute->setDivisor(divisor);
        geometry.addAttribute(attribute);
        offset += size * sizeof(float);
    }
}

}  // namespace

ModelBatch::ModelBatch(const Model& model, const Pass& pass, const Pass& translucent, Qt3DCore::QNode* parent)
    : QEntity(parent), bounds_(model.bounds()), instances_(new Qt3DCore::QBuffer(this)) {
    std::map<std::tuple<bool, const uchar*, const uchar*, std::array<Wrap, 2>>, std::vector<const Mesh*>> alike;
    for (const Mesh& mesh : model.meshes) {
        const Material& material = mesh.material;
        const bool blended = material.opacity < 1 || !material.alpha.empty();
        if (!mesh.triangles.empty())
            alike[{blended, material.texture.data, material.alpha.data, material.wrap}].push_back(&mesh);
    }
    for (const auto& entry : alike) addPart(entry.second, std::get<bool>(entry.first) ? translucent : pass);
}

void ModelBatch::addPart(const std::vector<const Mesh*>& meshes, const Pass& pass) {
    std::vector<std::array<float, 13>> vertices;
    std::vector<std::uint32_t> indices;
    const auto addSide = [&](const Mesh& mesh, bool back) {
        for (auto triangle : mesh.triangles) {
            if (back) std::swap(triangle[1], triangle[2]);
            for (const std::uint32_t corner : triangle) indices.push_back(vertices.size() + corner);
        }
        const Material& material = mesh.material;
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const Eigen::Vector3f color =
                mesh.colors.empty() ? material.color : material.color.cwiseProduct(mesh.colors[i]);
            Eigen::Map<Eigen::Vector<float, 13>>(vertices.emplace_back().data()) << mesh.positions[i],
                mesh.normals[i] * (back ? -1.0F : 1.0F), mesh.uvs[i], color, material.glow, material.opacity;
        }
    };
    for (const Mesh* mesh : meshes) {
        addSide(*mesh, false);
        if (mesh->material.doubleSided) addSide(*mesh, true);
    }

    auto* part = new QEntity(this);
    auto* geometry = new Qt3DCore::QGeometry(part);
    auto* vertexBuffer = new Qt3DCore::QBuffer(geometry);
    auto* indexBuffer = new Qt3DCore::QBuffer(geometry);
    vertexBuffer->setData(bytesOf(vertices));
    indexBuffer->setData(bytesOf(indices));
    addAttributes(*geometry, vertexBuffer, vertices.size(), 0,
                  {{"vertexPosition", 3}, {"normal", 3}, {"uv", 2}, {"colorAndGlow", 4}, {"opacity", 1}});
    addAttributes(*geometry, instances_, 1, 1, {{"row0", 4}, {"row1", 4}, {"row2", 4}, {"tint", 4}});
    auto* index = new QAttribute(indexBuffer, QAttribute::UnsignedInt, 1, indices.size());
    index->setAttributeType(QAttribute::IndexAttribute);
    geometry->addAttribute(index);

    auto* renderer = parts_.emplace_back(new Qt3DRender::QGeometryRenderer);
    renderer->setGeometry(geometry);
    renderer->setVertexCount(static_cast<int>(indices.size()));
    const cv::Mat3b& texture = meshes.front()->material.texture;
    auto* material = new Qt3DRender::QMaterial;
    material->setEffect(texture.empty() ? pass.plain : pass.textured);
    if (!texture.empty())
        material->addParameter(new Qt3DRender::QParameter("picture", textureOf(meshes.front()->material)));
    part->addComponent(renderer);
    part->addComponent(material);
    part->addComponent(pass.layer);
}

void ModelBatch::setInstances(const std::vector<Instance>& instances) {
    setEnabled(!instances.empty());
    if (instances.empty()) return;
    instances_->setData(bytesOf(instances));
    for (Qt3DRender::QGeometryRenderer* part : parts_) part->setInstanceCount(static_cast<int>(instances.size()));
}

}  // namespace sightline
