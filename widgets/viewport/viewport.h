#pragma once

#include <QImage>
#include <QTimer>
#include <QWidget>

#include "scene/geometry/orbit.h"
#include "widgets/viewport/drawing.h"

class QMenu;

namespace sightline {

class ModelRenderer;

/// A 3D view. Dragging orbits; the middle button, or Shift, pans; the wheel zooms.
class Viewport : public QWidget {
    Q_OBJECT

public:
    explicit Viewport(QWidget* parent = nullptr);

    /// Changing only lines and labels is cheap: the models are not drawn again.
    void setDrawing(Drawing drawing);
    [[nodiscard]] const Drawing& drawing() const { return drawing_; }

    void setOrbit(const Orbit& orbit);
    [[nodiscard]] const Orbit& orbit() const { return orbit_; }
    /// Keeps the direction of view, and brings all of `box` into it.
    void frame(const Eigen::AlignedBox3d& box);

    /// In this widget's own pixels, whatever the display's scale.
    [[nodiscard]] Camera camera() const;
    [[nodiscard]] QPointF positionOf(const Eigen::Vector3d& worldPoint) const;
    [[nodiscard]] Eigen::ParametrizedLine<double, 3> rayAt(const QPointF& position) const;

    /// The drawing, smooth and at `scale` times the widget's size.
    QImage picture(double scale = 2);

    [[nodiscard]] QSize sizeHint() const override { return {560, 360}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {160, 110}; }

signals:
    /// The user moved the camera.
    void navigated();
    void frameDrawn();
    /// The moment to add more actions.
    void menuOpening(QMenu* menu);

protected:
    /// Painted last, and left out of `picture`.
    virtual void paintControls(QPainter& /*painter*/) {}

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    /// Whether the mouse has moved since it was pressed.
    [[nodiscard]] bool wasDragged() const { return dragged_; }

private:
    QImage renderModels(double scale, bool smooth);
    void paintDrawing(QPainter& painter, const QImage& models) const;

    Drawing drawing_;
    Orbit orbit_;
    std::shared_ptr<ModelRenderer> renderer_;
    QImage models_;
    /// While things move the models are drawn plainly, and smoothly once they rest.
    QTimer settle_;
    QPointF lastMouse_;
    bool dragged_ = false;
    bool stale_ = true;
    bool settled_ = false;
};

}  // namespace sightline
