#include "widgets/viewport/model_renderer.h"

#include <Qt3DRender/qsubtreeenabler.h>
#include <QFile>
#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>
#include <map>

#include "scene/model/ground.h"
#include "widgets/viewport/model_batch.h"

namespace sightline {
namespace {

namespace q3d = Qt3DRender;

QSurfaceFormat openGl33() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    return format;
}

QVector3D qVector3(const Eigen::Vector3f& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

QByteArray shaderSource(const QString& name, bool textured) {
    QFile file(":/shaders/" + name);
    file.open(QIODevice::ReadOnly);
    const QByteArray versionLine = file.readLine();
    return versionLine + (textured ? "#define TEXTURED\n" : "") + file.readAll();
}

/// Positions are relative to the eye, so that floats are enough however far from the origin it is.
QMatrix4x4 clipFromWorld(const ModelRenderer::View& view) {
    const Camera& camera = view.camera;
    const double distance = (view.focus - camera.pose.position).norm();
    const auto near = static_cast<float>(std::max(0.05, distance / 30));
    const auto right = static_cast<float>(near * 0.5 * camera.width / camera.fx);
    const auto top = static_cast<float>(near * 0.5 * camera.height / camera.fy);
    const Eigen::Quaternionf turn = camera.pose.orientation.conjugate().cast<float>();
    QMatrix4x4 matrix;
    matrix.frustum(-right, right, -top, top, near, static_cast<float>(2 * distance + 2000));
    matrix.rotate(QQuaternion(turn.w(), turn.x(), turn.y(), turn.z()));
    return matrix;
}

bool mayBeInView(const Camera& camera, const DrawnModel& drawn, const Eigen::AlignedBox3f& bounds) {
    const Eigen::Vector3d centre = drawn.worldFromModel * bounds.center().cast<double>();
    const double radius = (drawn.worldFromModel.linear().cwiseAbs() * bounds.sizes().cast<double>()).norm() / 2;
    const Eigen::Vector3d local = camera.pose.orientation.conjugate() * (centre - camera.pose.position);
    const auto inside = [&](double offset, double slope) {
        return std::abs(offset) + slope * local.z() < radius * std::hypot(1, slope);
    };
    return inside(local.x(), 0.5 * camera.width / camera.fx) && inside(local.y(), 0.5 * camera.height / camera.fy);
}

class Qt3dRenderer : public ModelRenderer {
public:
    Qt3dRenderer() {
        // On software OpenGL, Qt3D's default RHI back end is four times slower.
        qputenv("QT3D_RENDERER", "opengl");
        const QSurfaceFormat usual = QSurfaceFormat::defaultFormat();
        QSurfaceFormat::setDefaultFormat(openGl33());
        surface_.setFormat(openGl33());
        surface_.create();
        engine_.setRunMode(Qt3DCore::QAspectEngine::Manual);
        engine_.registerAspect(new q3d::QRenderAspect);
        for (const char* name : {"clipFromWorld", "focus", "background", "haze", "towardsSun", "ambientAndSun"}) {
            uniforms_[name] = new q3d::QParameter(name, 0.0F, root_);
        }
        uniforms_["towardsSun"]->setValue(qVector3(Daylight::towardsSun()));
        uniforms_["ambientAndSun"]->setValue(QVector2D(Daylight::ambient, Daylight::sun));
        for (const bool second : {false, true}) {
            passes_[second ? 1 : 0] = {new q3d::QLayer(root_), makeEffect(false, second), makeEffect(true, second)};
            targets_[second ? 1 : 0] = makeTarget(second);
        }
        buildFrameGraph();
        engine_.setRootEntity(Qt3DCore::QEntityPtr(root_));
        QSurfaceFormat::setDefaultFormat(usual);
    }

    QImage render(const std::vector<DrawnModel>& models, const View& view) override {
        const QSize size(view.camera.width, view.camera.height);
        q3d::QRenderTarget* target = targets_[view.smooth ? 1 : 0];
        for (q3d::QRenderTargetOutput* output : target->outputs())
            output->texture()->setSize(size.width(), size.height());
        targetSelector_->setTarget(target);
        surfaceSelector_->setExternalRenderTargetSize(size);
        clear_->setClearColor(view.background);
        const Eigen::Vector3d toFocus = view.focus - view.camera.pose.position;
        uniforms_["clipFromWorld"]->setValue(clipFromWorld(view));
        uniforms_["focus"]->setValue(qVector3(toFocus.cast<float>()));
        uniforms_["haze"]->setValue(Daylight::haze + static_cast<float>(toFocus.norm()));
        uniforms_["background"]->setValue(
            QVector3D(view.background.redF(), view.background.greenF(), view.background.blueF()));
        placeModels(models, view.camera);

        drawBranches_->setEnabled(true);
        // Qt3D needs some frames to take in new nodes, buffers and shaders before it can draw them.
        for (int frame = std::exchange(hasNewNodes_, false) ? 3 : 0; frame > 0; --frame) engine_.processFrame();
        const std::unique_ptr<q3d::QRenderCaptureReply> reply(capture_->requestCapture());
        engine_.processFrame();
        // The picture arrives with the next frame, which need not draw.
        drawBranches_->setEnabled(false);
        for (int frame = 0; frame < 10 && !reply->isComplete(); ++frame) engine_.processFrame();
        QImage image = reply->image();
        image.reinterpretAsFormat(QImage::Format_RGB32);
        return image;
    }

private:
    q3d::QEffect* makeEffect(bool textured, bool translucent) {
        auto* program = new q3d::QShaderProgram;
        program->setVertexShaderCode(shaderSource("model.vert", textured));
        program->setFragmentShaderCode(shaderSource("model.frag", textured));
        auto* pass = new q3d::QRenderPass;
        pass->setShaderProgram(program);
        auto* depth = new q3d::QDepthTest;
        depth->setDepthFunction(q3d::QDepthTest::Less);
        pass->addRenderState(depth);
        auto* cull = new q3d::QCullFace;
        cull->setMode(q3d::QCullFace::Back);
        pass->addRenderState(cull);
        if (translucent) {
            using Blend = q3d::QBlendEquationArguments;
            auto* blend = new Blend;
            blend->setSourceRgb(Blend::SourceAlpha);
            blend->setDestinationRgb(Blend::OneMinusSourceAlpha);
            blend->setSourceAlpha(Blend::Zero);
            blend->setDestinationAlpha(Blend::One);
            pass->addRenderState(blend);
            pass->addRenderState(new q3d::QNoDepthMask);
        }
        auto* technique = new q3d::QTechnique;
        technique->graphicsApiFilter()->setApi(q3d::QGraphicsApiFilter::OpenGL);
        technique->graphicsApiFilter()->setProfile(q3d::QGraphicsApiFilter::CoreProfile);
        technique->graphicsApiFilter()->setMajorVersion(3);
        technique->graphicsApiFilter()->setMinorVersion(3);
        technique->addRenderPass(pass);
        auto* effect = new q3d::QEffect(root_);
        effect->addTechnique(technique);
        for (const auto& uniform : uniforms_) effect->addParameter(uniform.second);
        return effect;
    }

    q3d::QRenderTarget* makeTarget(bool smooth) {
        auto* target = new q3d::QRenderTarget(root_);
        for (const bool color : {true, false}) {
            q3d::QAbstractTexture* texture =
                smooth ? static_cast<q3d::QAbstractTexture*>(new q3d::QTexture2DMultisample) : new q3d::QTexture2D;
            if (smooth) texture->setSamples(4);
            texture->setFormat(color ? q3d::QAbstractTexture::RGBA8_UNorm : q3d::QAbstractTexture::D24);
            auto* output = new q3d::QRenderTargetOutput;
            output->setAttachmentPoint(color ? q3d::QRenderTargetOutput::Color0 : q3d::QRenderTargetOutput::Depth);
            output->setTexture(texture);
            target->addOutput(output);
        }
        return target;
    }

    void buildFrameGraph() {
        surfaceSelector_->setSurface(&surface_);
        drawBranches_ = new q3d::QSubtreeEnabler(targetSelector_);
        auto* viewport = new q3d::QViewport(drawBranches_);
        clear_ = new q3d::QClearBuffers(viewport);
        clear_->setBuffers(q3d::QClearBuffers::ColorDepthBuffer);
        new q3d::QNoDraw(clear_);
        for (const ModelBatch::Pass& pass : passes_) (new q3d::QLayerFilter(viewport))->addLayer(pass.layer);
        // This leaf is always on: Qt3D waits forever for a frame that has none.
        capture_ = new q3d::QRenderCapture(targetSelector_);
        new q3d::QNoDraw(capture_);
        auto* settings = new q3d::QRenderSettings;
        settings->setActiveFrameGraph(surfaceSelector_);
        settings->setRenderPolicy(q3d::QRenderSettings::OnDemand);
        root_->addComponent(settings);
    }

    void placeModels(const std::vector<DrawnModel>& models, const Camera& camera) {
        for (auto& batches : batches_) {
            std::erase_if(batches, [](const auto& entry) {
                if (entry.first.expired()) delete entry.second;
                return entry.first.expired();
            });
        }
        std::map<ModelBatch*, std::vector<ModelBatch::Instance>> instances;
        for (const DrawnModel& drawn : models) {
            const int pass = drawn.opacity < 1 ? 1 : 0;
            ModelBatch*& batch = batches_[pass][drawn.model];
            if (batch == nullptr) {
                batch = new ModelBatch(*drawn.model, passes_[pass], passes_[1], root_);
                hasNewNodes_ = true;
            }
            if (!mayBeInView(camera, drawn, batch->bounds())) continue;
            const Eigen::Affine3d eyeFromModel = Eigen::Translation3d(-camera.pose.position) * drawn.worldFromModel;
            instances[batch].push_back(
                {eyeFromModel.affine().cast<float>(), {drawn.tint.x(), drawn.tint.y(), drawn.tint.z(), drawn.opacity}});
        }
        for (const auto& batches : batches_) {
            for (const auto& entry : batches) entry.second->setInstances(instances[entry.second]);
        }
    }

    QOffscreenSurface surface_;
    Qt3DCore::QAspectEngine engine_;
    Qt3DCore::QEntity* root_ = new Qt3DCore::QEntity;
    q3d::QRenderSurfaceSelector* surfaceSelector_ = new q3d::QRenderSurfaceSelector;
    q3d::QRenderTargetSelector* targetSelector_ = new q3d::QRenderTargetSelector(surfaceSelector_);
    q3d::QSubtreeEnabler* drawBranches_ = nullptr;
    q3d::QClearBuffers* clear_ = nullptr;
    q3d::QRenderCapture* capture_ = nullptr;
    std::map<std::string, q3d::QParameter*> uniforms_;
    /// Plain, then multisampled.
    std::array<q3d::QRenderTarget*, 2> targets_{};
    /// Opaque, then translucent.
    std::array<ModelBatch::Pass, 2> passes_{};
    std::array<std::map<std::weak_ptr<const Model>, ModelBatch*, std::owner_less<>>, 2> batches_;
    bool hasNewNodes_ = true;
};

bool hasOpenGl33() {
    // Qt3D crashes on the offscreen platform.
    if (QGuiApplication::platformName() == "offscreen") return false;
    QOpenGLContext context;
    context.setFormat(openGl33());
    return context.create() && !context.isOpenGLES() && context.format().version() >= qMakePair(3, 3);
}

}  // namespace

std::shared_ptr<ModelRenderer> ModelRenderer::shared() {
    static const bool available = hasOpenGl33();
    static std::weak_ptr<ModelRenderer> inUse;
    std::shared_ptr<ModelRenderer> renderer = inUse.lock();
    if (!renderer && available) inUse = renderer = std::make_shared<Qt3dRenderer>();
    return renderer;
}

}  // namespace sightline
