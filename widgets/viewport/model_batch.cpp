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
    explicit MatTextureImage(const cv::Mat3b& texture) : image_(toQImage(texture)) {
        setSize(image_.size().boundedTo({2048, 2048}));
    }

protected:
    void paint(QPainter* painter) override { painter->drawImage(QRect({}, size()), image_); }

private:
    QImage image_;
};

Qt3DRender::QTexture2D* textureOf(const cv::Mat3b& picture) {
    auto* texture = new Qt3DRender::QTexture2D;
    auto* image = new MatTextureImage(picture);
    image->update();
    texture->addTextureImage(image);
    texture->setGenerateMipMaps(true);
    texture->setMinificationFilter(Qt3DRender::QAbstractTexture::LinearMipMapNearest);
    texture->setMagnificationFilter(Qt3DRender::QAbstractTexture::Linear);
    texture->wrapMode()->setX(Qt3DRender::QTextureWrapMode::Repeat);
    texture->wrapMode()->setY(Qt3DRender::QTextureWrapMode::Repeat);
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

ModelBatch::ModelBatch(const Model& model, const Pass& pass, Qt3DCore::QNode* parent)
    : QEntity(parent), bounds_(model.bounds()), instances_(new Qt3DCore::QBuffer(this)) {
    std::map<const uchar*, std::vector<const Mesh*>> byTexture;
    for (const Mesh& mesh : model.meshes) {
        if (!mesh.triangles.empty()) byTexture[mesh.material.texture.data].push_back(&mesh);
    }
    for (const auto& entry : byTexture) addPart(entry.second, pass);
}

void ModelBatch::addPart(const std::vector<const Mesh*>& meshes, const Pass& pass) {
    std::vector<std::array<float, 12>> vertices;
    std::vector<std::uint32_t> indices;
    for (const Mesh* mesh : meshes) {
        for (const auto& triangle : mesh->triangles) {
            for (const std::uint32_t corner : triangle) indices.push_back(vertices.size() + corner);
        }
        for (std::size_t i = 0; i < mesh->positions.size(); ++i) {
            Eigen::Map<Eigen::Vector<float, 12>>(vertices.emplace_back().data()) << mesh->positions[i],
                mesh->normals[i], mesh->uvs[i], mesh->material.color, mesh->material.glow;
        }
    }
    auto* part = new QEntity(this);
    auto* geometry = new Qt3DCore::QGeometry(part);
    auto* vertexBuffer = new Qt3DCore::QBuffer(geometry);
    auto* indexBuffer = new Qt3DCore::QBuffer(geometry);
    vertexBuffer->setData(bytesOf(vertices));
    indexBuffer->setData(bytesOf(indices));
    addAttributes(*geometry, vertexBuffer, vertices.size(), 0,
                  {{"vertexPosition", 3}, {"normal", 3}, {"uv", 2}, {"colorAndGlow", 4}});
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
    if (!texture.empty()) material->addParameter(new Qt3DRender::QParameter("picture", textureOf(texture)));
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
