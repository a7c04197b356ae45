#include "widgets/scene/scene_editor.h"

#include <QMimeData>
#include <QMouseEvent>

#include "scene/edit/catalogue.h"
#include "scene/model/shapes.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/scene/scene_overlays.h"

namespace sightline {

SceneEditor::SceneEditor(LiveScene& live) : live_(live), document_(live.document()) {
    setObjectName("viewport");
    setAcceptDrops(true);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    connect(&live, &LiveScene::stillChanged, this, &SceneEditor::redraw);
    connect(&live, &LiveScene::measured, this, &SceneEditor::redraw);
    connect(&document_, &Document::selectionChanged, this, &SceneEditor::redraw);
    connect(&document_, &Document::listsChanged, this, [this] { manipulation_.reset(); });
    connect(&document_, &Document::sceneReplaced, this, [this] {
        setViewpoint(Viewpoint::Perspective);
        emit viewpointLeft();
    });
    connect(this, &Viewport::navigated, this, &SceneEditor::leaveViewpoint);
    redraw();
}

const Hologram* SceneEditor::selectedHologram(const Scene& scene) const {
    if (document_.selection().size() != 1) return nullptr;
    const auto found = std::ranges::find(scene.holograms, document_.selection().front(), &Hologram::id);
    return found == scene.holograms.end() ? nullptr : &*found;
}

void SceneEditor::redraw() {
    const Scene& shown = live_.shown();
    const auto viewer = std::ranges::find(shown.users, options_.drawing.viewer, &User::id);
    if (viewer == shown.users.end()) {
        options_.drawing.viewer = noEntity;
    } else {
        setOrbit({viewer->position + 3 * viewer->pose().forward(), viewer->angles, 3, viewer->fovVerticalDeg});
    }
    Drawing drawing = drawScene(shown, live_.frame().views, options_.drawing);
    drawGhosts(drawing, shown, live_.ghosts());
    const std::vector<EntityId>& selection = document_.selection();
    document_.scene().forEach([&](const Entity& entity) {
        drawPath(drawing, entity, selection.size() == 1 && selection.front() == entity.id);
    });
    for (const AnyEntity& entity : live_.still().copiesOf(selection)) {
        if (entityOf(entity).id != options_.drawing.viewer) drawSelectionBox(drawing, entity);
    }
    if (const Hologram* hologram = selectedHologram(shown); hologram != nullptr && options_.hiddenVolumes) {
        drawHiddenVolumes(drawing, shown, *hologram);
    }
    updateSafetyMap();
    if (safetySheet_) drawing.models.push_back(*safetySheet_);
    setDrawing(std::move(drawing));
}

void SceneEditor::updateSafetyMap() {
    const Hologram* hologram = options_.safetyMap ? selectedHologram(live_.still()) : nullptr;
    if (hologram == nullptr) {
        safetyJob_.cancel();
        safetySheet_.reset();
        safetyScene_.reset();
        return;
    }
    // Sliding the hologram over its own map leaves the map as it is, until it nears the edge.
    Scene wanted = {live_.still().objects, {*hologram}, live_.still().users};
    Eigen::Vector3d& centre = wanted.holograms.front().position;
    if (safetyScene_ && (safetyCentre_ - centre).lpNorm<Eigen::Infinity>() < 4.5) {
        centre = {safetyCentre_.x(), centre.y(), safetyCentre_.z()};
    }
    if (safetyScene_ == wanted) return;
    safetyCentre_ = centre;
    safetyScene_ = wanted;
    safetyJob_.startNext(
        [wanted](const Progress& progress) {
            return safetySheet(safetyMapAround(wanted, wanted.holograms.front(), progress));
        },
        [this](DrawnModel sheet) {
            safetySheet_ = std::move(sheet);
            redraw();
        });
}

void SceneEditor::setViewpoint(Viewpoint viewpoint) {
    options_.drawing.viewer = noEntity;
    Orbit next;
    if (viewpoint != Viewpoint::Perspective) {
        next.angles = viewpoint == Viewpoint::Top ? Angles{0, -90, 0} : Angles{90, -1.5, 0};
        next.fovDeg = 6;
    }
    setOrbit(next);
    frame(worldBounds(live_.still()));
    keepsFraming_ = true;
    redraw();
}

void SceneEditor::lookThrough(EntityId user) {
    options_.drawing.viewer = user;
    keepsFraming_ = false;
    redraw();
}

void SceneEditor::leaveViewpoint() {
    keepsFraming_ = false;
    Orbit next = orbit();
    const bool turned = next.angles != Angles{0, -90, 0} && next.angles != Angles{90, -1.5, 0};
    if (next.fovDeg == Orbit().fovDeg && options_.drawing.viewer == noEntity) return;
    if (!turned) return;
    // What is at the target keeps its size.
    next.distance *= std::tan(radians(next.fovDeg) / 2) / std::tan(radians(Orbit().fovDeg) / 2);
    next.fovDeg = Orbit().fovDeg;
    options_.drawing.viewer = noEntity;
    setOrbit(next);
    redraw();
    emit viewpointLeft();
}

void SceneEditor::frameSelection() {
    leaveViewpoint();
    Eigen::AlignedBox3d box;
    for (const AnyEntity& any : live_.still().copiesOf(document_.selection())) {
        std::visit([&](const auto& entity) { box.extend(worldBounds(entity)); }, any);
    }
    const Eigen::Vector3d room = Eigen::Vector3d::Constant(1);
    frame(box.isEmpty() ? worldBounds(live_.still()) : Eigen::AlignedBox3d(box.min() - room, box.max() + room));
}

void SceneEditor::addAt(AnyEntity entity, const QPointF& position) {
    const Eigen::Vector3d point = meet(rayAt(position), {0, 0, 0}, {0, 1, 0}).value_or(orbit().target);
    const double step = options_.snap ? Manipulation::snapMetres : 0.01;
    const QString description = "Add " + qString(entityOf(entity).name);
    attempt(this, [&] {
        document_.add(description,
                      {placedInScene(std::move(entity), live_.still(), (point / step).array().round() * step)});
    });
    keepsFraming_ = false;
    setFocus();
}

Eigen::Vector3d SceneEditor::pivot() const {
    Eigen::Vector3d sum = Eigen::Vector3d::Zero();
    for (const AnyEntity& entity : live_.still().copiesOf(document_.selection())) sum += entityOf(entity).position;
    return sum / double(document_.selection().size());
}

Gizmo SceneEditor::gizmo() const {
    return document_.selection().empty() ? Gizmo() : Gizmo(options_.tool, pivot(), camera());
}

void SceneEditor::paintControls(QPainter& painter) {
    gizmo().paint(painter, hovered_);
}

void SceneEditor::mousePressEvent(QMouseEvent* event) {
    Viewport::mousePressEvent(event);
    pressed_ = event->position();
    gesture_ = 0;
    if (event->button() != Qt::LeftButton) return;
    const Ray ray = rayAt(pressed_);
    const auto grab = [&](Handle handle, const Eigen::Vector3d& point) {
        manipulation_.emplace(document_.scene().copiesOf(document_.selection()), live_.time(), handle, point, ray);
    };
    if (const std::optional<Handle> handle = gizmo().handleAt(pressed_)) return grab(*handle, pivot());
    std::optional<Pick> picked = pick(live_.shown(), ray, options_.drawing.viewer);
    if (!picked) picked = pick(live_.still(), ray, options_.drawing.viewer);
    if (!picked) return;
    std::vector<EntityId> selection = document_.selection();
    const bool wasSelected = std::erase(selection, picked->id) > 0;
    const bool toggles = event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
    if (!wasSelected && !toggles) selection.clear();
    if (!wasSelected || !toggles) selection.insert(selection.begin(), picked->id);
    document_.select(selection);
    if (!toggles) grab({}, picked->point);
}

void SceneEditor::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) {
        const std::optional<Handle> handle = gizmo().handleAt(event->position());
        if (std::exchange(hovered_, handle) != handle) update();
        return;
    }
    if (!manipulation_) {
        if (gesture_ == 0) Viewport::mouseMoveEvent(event);
        return;
    }
    if (gesture_ == 0) {
        if ((event->position() - pressed_).manhattanLength() < 3) return;
        gesture_ = document_.newGesture();
        keepsFraming_ = false;
    }
    const bool snap = options_.snap != event->modifiers().testFlag(Qt::ControlModifier);
    const Handle::Kind kind = manipulation_->handle().kind;
    if (auto entities = manipulation_->at(rayAt(event->position()), snap)) {
        document_.edit(kind == Handle::Kind::Turn    ? "Rotate"
                       : kind == Handle::Kind::Scale ? "Scale"
                                                     : "Move",
                       std::move(*entities), gesture_);
    }
}

void SceneEditor::mouseReleaseEvent(QMouseEvent* event) {
    const bool plainClick =
        event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier && gesture_ == 0 && !wasDragged();
    if (plainClick && !manipulation_) document_.select({});
    if (plainClick && manipulation_ && manipulation_->handle() == Handle())
        document_.select({document_.selection().front()});
    manipulation_.reset();
    Viewport::mouseReleaseEvent(event);
}

void SceneEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape) return Viewport::keyPressEvent(event);
    if (!manipulation_) return document_.select({});
    document_.edit("Move", manipulation_->originals(), gesture_);
    manipulation_.reset();
}

void SceneEditor::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasFormat(paletteMimeType)) event->acceptProposedAction();
}

void SceneEditor::dropEvent(QDropEvent* event) {
    const std::string id = event->mimeData()->data(paletteMimeType).toStdString();
    const auto item = std::ranges::find(catalogue(), id, &CatalogueItem::id);
    if (item == catalogue().end()) return;
    addAt(item->entity, event->position());
    event->acceptProposedAction();
}

void SceneEditor::resizeEvent(QResizeEvent* event) {
    Viewport::resizeEvent(event);
    if (keepsFraming_) frame(worldBounds(live_.still()));
}

}  // namespace sightline
