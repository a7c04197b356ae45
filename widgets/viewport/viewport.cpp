#include "widgets/viewport/viewport.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

#include "scene/model/ground.h"
#include "widgets/common/image_view.h"
#include "widgets/viewport/model_renderer.h"

namespace sightline {

Viewport::Viewport(QWidget* parent) : QWidget(parent) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    settle_.setSingleShot(true);
    settle_.setInterval(250);
    connect(&settle_, &QTimer::timeout, this, [this] {
        settled_ = !stale_;
        update();
    });
}

void Viewport::setDrawing(Drawing drawing) {
    stale_ = stale_ || drawing.models != drawing_.models;
    drawing_ = std::move(drawing);
    update();
}

void Viewport::setOrbit(const Orbit& orbit) {
    if (orbit == orbit_) return;
    orbit_ = orbit;
    stale_ = true;
    update();
}

void Viewport::frame(const Eigen::AlignedBox3d& box) {
    setOrbit(orbit_.framing(box, double(width()) / height()));
}

Camera Viewport::camera() const {
    return orbit_.camera(width(), height());
}

QPointF Viewport::positionOf(const Eigen::Vector3d& worldPoint) const {
    const Eigen::Vector3d pixel = camera().project(worldPoint);
    return {pixel.x() + 0.5, pixel.y() + 0.5};
}

Eigen::ParametrizedLine<double, 3> Viewport::rayAt(const QPointF& position) const {
    const Camera eye = camera();
    return {eye.pose.position, eye.worldRay(position.x() - 0.5, position.y() - 0.5).normalized()};
}

QImage Viewport::renderModels(double scale, bool smooth) {
    if (!renderer_) renderer_ = ModelRenderer::shared();
    if (!renderer_) return {};
    const Camera eye = orbit_.camera(std::max(1, qRound(width() * scale)), std::max(1, qRound(height() * scale)));
    return renderer_->render(drawing_.models, {eye, orbit_.target, toQColor(Daylight::horizon()), smooth});
}

void Viewport::paintDrawing(QPainter& painter, const QImage& models) const {
    if (models.isNull()) {
        painter.fillRect(rect(), toQColor(Daylight::horizon()));
        painter.setPen(Qt::black);
        painter.drawText(rect().adjusted(12, 12, -12, -12), Qt::AlignBottom | Qt::TextWordWrap,
                         "Solid shapes need OpenGL 3.3, which this display lacks. Install Mesa (libgl1-mesa-dri) or "
                         "set LIBGL_ALWAYS_SOFTWARE=1. Everything else works without it.");
    } else {
        painter.drawImage(rect(), models);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    paintHulls(painter, camera(), drawing_.hulls);
    paintLines(painter, camera(), drawing_.lines);
    paintLabels(painter, camera(), drawing_.labels);
}

QImage Viewport::picture(double scale) {
    QImage image(size() * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    QPainter painter(&image);
    painter.setFont(font());
    paintDrawing(painter, renderModels(scale, true));
    return image;
}

void Viewport::paintEvent(QPaintEvent* /*event*/) {
    if (stale_ || settled_) {
        const bool smooth = !std::exchange(stale_, false);
        // A scaled display has up to four times the pixels; moving frames do without them, and resting ones need no
        // more.
        models_ = renderModels(smooth ? devicePixelRatio() : 1, smooth && devicePixelRatio() < 1.5);
        settled_ = false;
        if (!smooth) settle_.start();
    }
    QPainter painter(this);
    paintDrawing(painter, models_);
    paintControls(painter);
    emit frameDrawn();
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
    stale_ = true;
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    lastMouse_ = event->position();
    dragged_ = false;
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const QPointF step = event->position() - lastMouse_;
    if (event->buttons() == Qt::NoButton || (!dragged_ && step.manhattanLength() < 4)) return;
    dragged_ = true;
    lastMouse_ = event->position();
    Orbit next = orbit_;
    if (event->buttons().testFlag(Qt::MiddleButton) || event->modifiers().testFlag(Qt::ShiftModifier)) {
        const Camera eye = camera();
        next.target += eye.pose.orientation * Eigen::Vector3d(-step.x(), step.y(), 0) * (orbit_.distance / eye.fy);
    } else {
        next.angles = {next.angles.yaw - 0.35 * step.x(), std::clamp(next.angles.pitch - 0.35 * step.y(), -90.0, 30.0),
                       0};
    }
    setOrbit(next);
    emit navigated();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::RightButton || dragged_) return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addPictureActions(*menu, this, [this] { return picture(); });
    emit menuOpening(menu);
    menu->popup(event->globalPosition().toPoint());
}

void Viewport::wheelEvent(QWheelEvent* event) {
    Orbit next = orbit_;
    next.distance = std::clamp(next.distance * std::pow(0.88, event->angleDelta().y() / 120.0), 0.3, 20'000.0);
    setOrbit(next);
    emit navigated();
}

}  // namespace sightline
