#pragma once

#include <QPolygonF>

#include "scene/edit/manipulation.h"

class QPainter;

namespace sightline {

/// The handles of one tool around a pivot, as they lie on the screen.
class Gizmo {
public:
    Gizmo() = default;
    Gizmo(Handle::Kind tool, const Eigen::Vector3d& pivot, const Camera& camera);

    [[nodiscard]] std::optional<Handle> handleAt(const QPointF& position) const;
    /// A point at which the handle can be grabbed.
    [[nodiscard]] std::optional<QPointF> gripOf(Handle handle) const;
    void paint(QPainter& painter, std::optional<Handle> active) const;

private:
    struct Stroke {
        Handle handle;
        QPolygonF points;
    };
    std::vector<Stroke> strokes_;
};

}  // namespace sightline
