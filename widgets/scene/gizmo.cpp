#include "widgets/scene/gizmo.h"

#include <QPainter>
#include <QVector2D>

namespace sightline {
namespace {

constexpr double armPixels = 64;
constexpr double grabPixels = 8;

double distanceToSegment(const QPointF& point, const QPointF& from, const QPointF& to) {
    const QPointF along = to - from;
    const double share = QPointF::dotProduct(point - from, along) / std::max(QPointF::dotProduct(along, along), 1e-9);
    return QVector2D(from + std::clamp(share, 0.0, 1.0) * along - point).length();
}

}  // namespace

Gizmo::Gizmo(Handle::Kind tool, const Eigen::Vector3d& pivot, const Camera& camera) {
    const double depth = camera.project(pivot).z();
    if (depth < 0.1) return;
    const auto screen = [&](const Eigen::Vector3d& offset) {
        const Eigen::Vector3d pixel = camera.project(pivot + offset * (armPixels * depth / camera.fy));
        return QPointF(pixel.x() + 0.5, pixel.y() + 0.5);
    };
    if (tool == Handle::Kind::Scale) {
        const QPointF centre = screen({0, 0, 0});
        strokes_.push_back({{tool, 1}, QPolygonF({centre + QPointF(16, -16), centre + QPointF(48, -48)})});
        return;
    }
    const Eigen::Vector3d sight = (pivot - camera.pose.position).normalized();
    for (int axis = 0; axis < 3; ++axis) {
        const Eigen::Vector3d along = Eigen::Vector3d::Unit(axis);
        // An arrow seen end on, or a ring seen edge on, could not be dragged.
        const double alignment = std::abs(sight[axis]);
        if (tool == Handle::Kind::Move && alignment < 0.97) {
            strokes_.push_back({{tool, axis}, QPolygonF({screen(0.3 * along), screen(along)})});
        } else if (tool == Handle::Kind::Turn && alignment > 0.12) {
            QPolygonF ring;
            for (int step = 0; step <= 48; ++step) {
                ring << screen(Eigen::AngleAxisd(radians(7.5 * step + 45), along) * along.unitOrthogonal() *
                               (axis == 1 ? 1 : 0.7));
            }
            strokes_.push_back({{tool, axis}, ring});
        }
    }
}

std::optional<Handle> Gizmo::handleAt(const QPointF& position) const {
    std::optional<Handle> found;
    double nearest = grabPixels;
    for (const Stroke& stroke : strokes_) {
        for (qsizetype i = 1; i < stroke.points.size(); ++i) {
            const double distance = distanceToSegment(position, stroke.points[i - 1], stroke.points[i]);
            if (distance >= nearest) continue;
            nearest = distance;
            found = stroke.handle;
        }
    }
    return found;
}

std::optional<QPointF> Gizmo::gripOf(Handle handle) const {
    const auto stroke = std::ranges::find(strokes_, handle, &Stroke::handle);
    if (stroke == strokes_.end()) return std::nullopt;
    return stroke->points.back();
}

void Gizmo::paint(QPainter& painter, std::optional<Handle> active) const {
    constexpr std::array<QRgb, 3> axisColors = {0xff7a45, 0x3fdba5, 0x56b4ff};
    for (const auto& [handle, points] : strokes_) {
        const QColor color = handle == active ? QColor(Qt::white) : QColor(axisColors[handle.axis]);
        const QColor edge(10, 16, 24, 190);
        for (const QPen& pen : {QPen(edge, 5, Qt::SolidLine, Qt::RoundCap), QPen(color, 2.5)}) {
            painter.setPen(pen);
            painter.drawPolyline(points);
        }
        if (handle.kind == Handle::Kind::Turn) continue;
        const QRectF knob(points.back() - QPointF(8, 8), QSizeF(16, 16));
        painter.setPen(QPen(edge, 1.2));
        painter.setBrush(color);
        const double radius = handle.kind == Handle::Kind::Move ? 8 : 2;
        painter.drawRoundedRect(knob, radius, radius);
        if (handle.kind != Handle::Kind::Move) continue;
        QFont font = painter.font();
        font.setPixelSize(11);
        font.setBold(true);
        painter.setFont(font);
        painter.setPen(Qt::black);
        painter.drawText(knob, Qt::AlignCenter, QString("XYZ").at(handle.axis));
    }
}

}  // namespace sightline
