#pragma once

#include "widgets/scene/gizmo.h"
#include "widgets/scene/live_scene.h"
#include "widgets/viewport/scene_drawing.h"
#include "widgets/viewport/viewport.h"

namespace sightline {

/// The viewport of the Scene workspace: it picks, drags and takes drops from the palette.
class SceneEditor : public Viewport {
    Q_OBJECT

public:
    struct Options {
        SceneDrawingOptions drawing;
        bool hiddenVolumes = true;
        bool safetyMap = false;
        bool snap = false;
        Handle::Kind tool = Handle::Kind::Move;
    };
    enum class Viewpoint { Perspective, Top, Side };
    static constexpr const char* paletteMimeType = "application/x-sightline-catalogue-item";

    explicit SceneEditor(LiveScene& live);

    /// Call `redraw` after changing them.
    Options& options() { return options_; }
    void redraw();

    void setViewpoint(Viewpoint viewpoint);
    void lookThrough(EntityId user);
    /// The selection, or else the whole scene.
    void frameSelection();
    /// Adds the entity on the ground under this point of the widget.
    void addAt(AnyEntity entity, const QPointF& position);
    [[nodiscard]] Gizmo gizmo() const;

signals:
    /// The user has moved away from a top, side or through-the-eyes view.
    void viewpointLeft();

protected:
    void paintControls(QPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void updateSafetyMap();
    void leaveViewpoint();
    [[nodiscard]] Eigen::Vector3d pivot() const;
    [[nodiscard]] const Hologram* selectedHologram(const Scene& scene) const;

    LiveScene& live_;
    Document& document_;
    Options options_;
    std::optional<Manipulation> manipulation_;
    std::optional<Handle> hovered_;
    QPointF pressed_;
    int gesture_ = 0;
    bool keepsFraming_ = true;
    std::optional<DrawnModel> safetySheet_;
    /// What the sheet is, or is about to be, of.
    std::optional<Scene> safetyScene_;
    Eigen::Vector3d safetyCentre_ = Eigen::Vector3d::Zero();
    Job safetyJob_;
};

}  // namespace sightline
