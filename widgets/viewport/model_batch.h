#pragma once

#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QLayer>

#include "widgets/viewport/drawing.h"

namespace sightline {

/// Every copy of one Model, drawn with one instanced call per texture. Qt3D's cost grows with its entities, so this
/// keeps a scene of thousands of objects as cheap for it as one of ten.
class ModelBatch : public Qt3DCore::QEntity {
public:
    struct Instance {
        Eigen::Matrix<float, 3, 4, Eigen::RowMajor> eyeFromModel;
        Eigen::Vector4f tint;
    };
    struct Pass {
        Qt3DRender::QLayer* layer;
        Qt3DRender::QEffect* plain;
        Qt3DRender::QEffect* textured;
    };

    /// Glass and the like go to the pass `translucent`.
    ModelBatch(const Model& model, const Pass& pass, const Pass& translucent, Qt3DCore::QNode* parent);

    void setInstances(const std::vector<Instance>& instances);
    [[nodiscard]] const Eigen::AlignedBox3f& bounds() const { return bounds_; }

private:
    void addPart(const std::vector<const Mesh*>& meshes, const Pass& pass);

    Eigen::AlignedBox3f bounds_;
    Qt3DCore::QBuffer* instances_;
    std::vector<Qt3DRender::QGeometryRenderer*> parts_;
};

}  // namespace sightline
