#include "widgets/viewport/drawing.h"

#include <QPainter>
#include <opencv2/imgproc.hpp>

namespace sightline {
namespace {

using Eigen::Vector3d;

/// Cuts a segment, in the camera's frame, to a little more than the view. Returns false if nothing is left.
bool clipToView(const Camera& camera, Vector3d& from, Vector3d& to) {
    const double across = 0.55 * camera.width / camera.fx;
    const double up = 0.55 * camera.height / camera.fy;
    const std::array<Eigen::Vector4d, 5> planes = {
        {{0, 0, -1, -0.05}, {1, 0, -across, 0}, {-1, 0, -across, 0}, {0, 1, -up, 0}, {0, -1, -up, 0}}};
    for (const Eigen::Vector4d& plane : planes) {
        const double fromSide = plane.dot(from.homogeneous());
        const double toSide = plane.dot(to.homogeneous());
        if (!(fromSide >= 0 || toSide >= 0)) return false;
        if (fromSide < 0 || toSide < 0)
            (fromSide < 0 ? from : to) = from + (to - from) * (fromSide / (fromSide - toSide));
    }
    return true;
}

}  // namespace

bool DrawnModel::operator==(const DrawnModel& other) const {
    return model == other.model && worldFromModel.matrix() == other.worldFromModel.matrix() && tint == other.tint &&
           opacity == other.opacity;
}

QColor toQColor(const Eigen::Vector3f& color, float opacity) {
    return QColor::fromRgbF(color.x(), color.y(), color.z(), opacity);
}

std::vector<DrawnLine> frustumLines(const Camera& camera, double depth, const QColor& color) {
    const auto corner = [&](int right, int down) -> Vector3d {
        return camera.pose.position + depth * camera.worldRay(right * camera.width - 0.5, down * camera.height - 0.5);
    };
    const Vector3d& eye = camera.pose.position;
    return {{{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1), corner(0, 0)}, color},
            {{corner(0, 0), eye, corner(1, 0)}, color},
            {{corner(0, 1), eye, corner(1, 1)}, color}};
}

void paintLines(QPainter& painter, const Camera& camera, const std::vector<DrawnLine>& lines) {
    const Eigen::Isometry3d cameraFromWorld = camera.pose.worldFromLocal().inverse();
    const auto pixel = [&](const Vector3d& local) {
        return QPointF(camera.cx + 0.5 - camera.fx * local.x() / local.z(),
                       camera.cy + 0.5 + camera.fy * local.y() / local.z());
    };
    for (const DrawnLine& line : lines) {
        if (line.points.empty()) continue;
        painter.setPen(QPen(line.color, line.width, line.dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
        Vector3d last = cameraFromWorld * line.points.front();
        for (std::size_t i = 1; i < line.points.size(); ++i) {
            const Vector3d next = cameraFromWorld * line.points[i];
            Vector3d from = last;
            Vector3d to = next;
            if (clipToView(camera, from, to)) {
                // A recorded path has many points to the pixel.
                if (i + 1 < line.points.size() && (pixel(to) - pixel(from)).manhattanLength() < 3) continue;
                painter.drawLine(pixel(from), pixel(to));
            }
            last = next;
        }
    }
}

void paintHulls(QPainter& painter, const Camera& camera, const std::vector<DrawnHull>& hulls) {
    for (const DrawnHull& hull : hulls) {
        std::vector<cv::Point2f> points;
        for (const Vector3d& point : hull.points) {
            const Eigen::Vector3f at = camera.project(point).cast<float>();
            if (at.z() > 0.2F) points.emplace_back(at.x() + 0.5F, at.y() + 0.5F);
        }
        if (points.size() < 3) continue;
        std::vector<cv::Point2f> outline;
        cv::convexHull(points, outline);
        QPolygonF polygon;
        for (const cv::Point2f& corner : outline) polygon << QPointF(corner.x, corner.y);
        painter.setPen(hull.color);
        painter.setBrush(hull.color);
        painter.drawConvexPolygon(polygon);
    }
}

void paintLabels(QPainter& painter, const Camera& camera, const std::vector<DrawnLabel>& labels) {
    const QFontMetrics metrics = painter.fontMetrics();
    std::vector<QRectF> taken;
    for (const DrawnLabel& label : labels) {
        const Vector3d at = camera.project(label.at);
        if (at.z() <= 0 || !QRectF(0, 0, camera.width, camera.height).contains(at.x(), at.y())) continue;
        const QString text = metrics.elidedText(label.text, Qt::ElideRight, 18 * metrics.height());
        QRectF box(0, 0, metrics.horizontalAdvance(text) + 12, metrics.height() + 4);
        box.moveCenter({at.x(), at.y() - box.height() / 2 - 4});
        if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); })) continue;
        taken.push_back(box);
        painter.setPen(Qt::NoPen);
        painter.setBrush(label.color);
        painter.drawRoundedRect(box, 5, 5);
        painter.setPen(qGray(label.color.rgb()) > 135 ? Qt::black : Qt::white);
        painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, text);
    }
}

}  // namespace sightline
