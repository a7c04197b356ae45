#pragma once

#include <QColor>
#include <QString>
#include <memory>

#include "scene/geometry/camera.h"
#include "scene/geometry/mesh.h"

class QPainter;

namespace sightline {

/// Keep the same Model from frame to frame: it is uploaded once.
struct DrawnModel {
    std::shared_ptr<const Model> model;
    Eigen::Affine3d worldFromModel = Eigen::Affine3d::Identity();
    Eigen::Vector3f tint = Eigen::Vector3f::Ones();
    float opacity = 1;

    bool operator==(const DrawnModel& other) const;
};

/// Lines and labels are drawn over all models, at a fixed size on the screen.
struct DrawnLine {
    std::vector<Eigen::Vector3d> points;
    QColor color;
    double width = 1.5;
    bool dashed = false;
};

/// The convex hull of its points, as a veil of one colour.
struct DrawnHull {
    std::vector<Eigen::Vector3d> points;
    QColor color;
};

struct DrawnLabel {
    Eigen::Vector3d at;
    QString text;
    /// Of its background.
    QColor color = QColor(20, 26, 34, 200);
};

/// All that a Viewport shows.
struct Drawing {
    std::vector<DrawnModel> models;
    std::vector<DrawnLine> lines;
    /// Earlier ones win where they would overlap.
    std::vector<DrawnLabel> labels;
    std::vector<DrawnHull> hulls = {};
};

QColor toQColor(const Eigen::Vector3f& color, float opacity = 1);

/// The edges of a camera's field of view, out to `depth` metres.
std::vector<DrawnLine> frustumLines(const Camera& camera, double depth, const QColor& color);

/// `camera` has the painter's pixels.
void paintLines(QPainter& painter, const Camera& camera, const std::vector<DrawnLine>& lines);
void paintHulls(QPainter& painter, const Camera& camera, const std::vector<DrawnHull>& hulls);
void paintLabels(QPainter& painter, const Camera& camera, const std::vector<DrawnLabel>& labels);

}  // namespace sightline
