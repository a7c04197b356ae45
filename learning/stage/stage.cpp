#include "learning/stage/stage.h"

#include <algorithm>
#include <unordered_map>

#include "learning/stage/staged_objects.h"
#include "learning/stage/threats.h"
#include "scene/model/anchors.h"
#include "scene/model/outlined_panel.h"
#include "scene/model/shapes.h"

namespace sightline {
namespace {

/// The pairs of a hologram in a view and an object, or another hologram, that a policy looks at in one tick. Beyond
/// that each looks at its share, but at no fewer than `fewestNeighbours`.
constexpr std::size_t pairsPerTick = 8192;
constexpr std::size_t fewestNeighbours = 8;

float approach(float value, float target, float maxChange) {
    return value + std::clamp(target - value, -maxChange, maxChange);
}

Eigen::Vector3f limitLength(const Eigen::Vector3f& vector, float limit) {
    const float length = vector.norm();
    return length > limit ? vector * (limit / length) : vector;
}

/// Slides the end of a move from `box` along the face of the wall that it would enter or pass through.
Eigen::Vector3f stopAtWall(const Wall& wall, const OrientedBox& box, const Eigen::Vector3f& move) {
    const Eigen::Array3f from = wall.wallFromWorld * (box.centre - wall.centre).cast<float>();
    Eigen::Array3f reach = wall.halfSize + (wall.wallFromWorld * box.halfAxes).cwiseAbs().rowwise().sum().array();
    int axis = 0;
    if ((from.abs() - reach).maxCoeff(&axis) < 0) {
        // It was asked to be partly in the wall, and may go no deeper. One that is wholly inside is let out.
        if (std::abs(from[axis]) <= wall.halfSize[axis]) return move;
        reach[axis] = std::abs(from[axis]);
    }
    const Eigen::Array3f along = wall.wallFromWorld * move;
    const Eigen::Array3f slowness = (along.abs() < 1e-9F).select(1e-9F, along).inverse();
    const float enters = (-from * slowness - reach * slowness.abs()).maxCoeff(&axis);
    const float leaves = (-from * slowness + reach * slowness.abs()).minCoeff();
    if (enters >= std::min(leaves, 1.0F) || leaves <= 1e-6F) return move;
    return move - wall.wallFromWorld.row(axis).transpose() * along[axis] * (1 - std::max(enters, 0.0F));
}

Eigen::Vector3f keptOutOfWalls(const Stage& stage, const StagedHologram& hologram, Eigen::Vector3f displacement,
                               float scale) {
    if (stage.walls.empty() || displacement.isZero()) return displacement;
    const OrientedBox box = hologram.boxWith({hologram.requested.offset, scale});
    // Twice, since sliding along one wall can lead into another.
    for (int pass = 0; pass < 2; ++pass) {
        for (const Wall& wall : stage.walls) displacement = stopAtWall(wall, box, displacement);
    }
    return displacement;
}

void steer(const Stage& stage, StagedHologram& hologram, const Decision& steering, float elapsed) {
    const Eigen::Vector3f before = hologram.displacement();
    const Eigen::Vector3f after = allowedDisplacement(
        stage, hologram, before + hologram.worldFromHome * limitLength(steering.velocity, maxSpeed) * elapsed,
        hologram.steered.scale);
    const Eigen::Vector3f velocity = (after - before) / elapsed;
    hologram.velocityChange = velocity - hologram.velocity;
    hologram.velocity = velocity;
    hologram.memory = steering.memory;
    hologram.steered.offset = hologram.requested.offset + after;
    const float opacity = hologram.requested.opacity;
    hologram.opacityChange = approach(hologram.opacityChange, std::clamp(steering.opacityChange, -opacity, 1 - opacity),
                                      maxOpacityRate * elapsed);
    hologram.scale = approach(hologram.scale, std::clamp(steering.scale, minScale, 1.0F), maxScaleRate * elapsed);
}

const std::shared_ptr<const Model>& importedModelOf(const RealObject& object) {
    static const std::shared_ptr<const Model> none;
    return object.shape == ObjectShape::Imported ? object.imported : none;
}

void matchCast(Stage& stage, const Scene& scene) {
    std::size_t count = 0;
    bool same = std::ranges::equal(stage.models, scene.objects, {}, {}, importedModelOf) &&
                stage.holograms.size() == scene.holograms.size();
    scene.forEach(
        [&](const Entity& entity) { same = same && count < stage.cast.size() && stage.cast[count++] == entity.id; });
    if (same && count == stage.cast.size()) return;

    std::unordered_map<EntityId, StagedHologram> known;
    for (const StagedHologram& hologram : stage.holograms) known[hologram.id] = hologram;
    stage.holograms.clear();
    stage.views.clear();
    stage.cast.clear();
    stage.models.clear();
    stage.perceiver = {};
    scene.forEach([&](const Entity& entity) { stage.cast.push_back(entity.id); });
    std::ranges::transform(scene.objects, std::back_inserter(stage.models), importedModelOf);
    castObjects(stage, scene);
    for (const Hologram& hologram : scene.holograms) {
        stage.holograms.push_back(known[hologram.id]);
        stage.holograms.back().id = hologram.id;
    }
    stage.views.resize(scene.users.size());
    for (UserView& view : stage.views) {
        view.truth.resize(stage.objects.size());
        view.requested.resize(scene.holograms.size());
        view.steered.resize(scene.holograms.size());
    }
}

void chooseHome(Stage& stage, std::size_t index) {
    StagedHologram& hologram = stage.holograms[index];
    const Eigen::Vector3d centre = hologram.boxWith(hologram.requested).centre;
    std::tuple<bool, bool, double> best;
    hologram.home = -1;
    for (int user = 0; user < std::ssize(stage.views); ++user) {
        const UserView& view = stage.views[user];
        const bool inView = view.requested[index].within(view.eye).area() > 0;
        const std::tuple rank{inView, inView && hologram.owner == user, -(centre - view.eye.position).squaredNorm()};
        if (hologram.isShownTo(user) && (hologram.home < 0 || rank > best)) {
            hologram.home = user;
            best = rank;
        }
    }
    if (hologram.home < 0) return;

    const Eye& eye = stage.views[hologram.home].eye;
    const Eigen::Vector3f ray = (centre - eye.position).cast<float>();
    const Eigen::Vector3f eyeUp = eye.viewFromWorld.row(1);
    const Eigen::Vector3f sideways = ray.cross(eyeUp);
    // Straight above the eye, or in it, a hologram has no right and left of its own.
    const bool defined = sideways.norm() > 1e-4F;
    const Eigen::Vector3f right = defined ? sideways.normalized() : Eigen::Vector3f(eye.viewFromWorld.row(0));
    const Eigen::Vector3f away = defined ? ray.normalized() : Eigen::Vector3f(eye.viewFromWorld.row(2));
    hologram.worldFromHome << right, right.cross(away), away;
    hologram.worldFromHome *= std::max(ray.norm(), 0.5F);
}

void placeHologram(Stage& stage, const Scene& scene, const Anchors& anchors, std::size_t index, float elapsed) {
    const Hologram& source = scene.holograms[index];
    StagedHologram& hologram = stage.holograms[index];
    const auto owner = std::ranges::find(scene.users, source.owner, &User::id);
    hologram.owner = owner == scene.users.end() ? -1 : static_cast<int>(owner - scene.users.begin());
    hologram.shared = source.shared;
    hologram.priority = source.priority;
    hologram.offsetLimit = static_cast<float>(source.displacementLimitDeg) * oneDegree;
    const Eigen::AlignedBox3f& bounds = boundsOf(source.shape);
    const bool readable =
        source.staysReadable && source.shape == HologramShape::Message && source.threat == Threat::None;
    hologram.outlineInk = readable ? outlinedPanel(source.text, bounds.sizes().head<2>()).ink : 0;
    const Anchors::Placement placement = anchors.place(source, stage.seconds);
    hologram.box = placeBox(placement.pose, bounds, Eigen::Vector3d::Constant(source.scale));

    Eigen::Vector3f displacement = hologram.displacement();
    if (source.anchor != noEntity) {
        const Eigen::Quaternionf turn = placement.turn.cast<float>() * hologram.anchorTurn.conjugate();
        displacement = turn * displacement;
        hologram.velocity = turn * hologram.velocity;
        hologram.anchorTurn = placement.turn.cast<float>();
    }
    hologram.requested = requestedLook(stage, hologram, source, elapsed);
    if (!placement.present) hologram.requested.opacity = 0;
    displacement = keptOutOfWalls(stage, hologram, displacement, hologram.requested.scale * hologram.scale);
    hologram.steered = {
        hologram.requested.offset + displacement, hologram.requested.scale * hologram.scale,
        placement.present ? std::clamp(hologram.requested.opacity + hologram.opacityChange, 0.0F, 1.0F) : 0};
    for (int user = 0; user < std::ssize(stage.views); ++user) {
        UserView& view = stage.views[user];
        const bool shown = hologram.isShownTo(user);
        moveTo(view.requested[index], shown ? project(view.eye, hologram.boxWith(hologram.requested)) : Footprint{},
               elapsed);
        view.steered[index] = shown ? project(view.eye, hologram.boxWith(hologram.steered)) : Footprint{};
    }
    chooseHome(stage, index);
}

void rebuildShortlists(Stage& stage) {
    std::size_t sightings = 1;
    for (const UserView& view : stage.views)
        sightings += view.steered.size() - std::ranges::count_if(view.steered, &Footprint::empty);
    const std::size_t neighbours = std::max(pairsPerTick / sightings, fewestNeighbours);
    for (UserView& view : stage.views) {
        view.nearObjects.rebuild(view.objects, neighbours);
        view.nearHolograms.rebuild(view.steered, neighbours);
    }
}

}  // namespace

Eigen::Vector3f allowedDisplacement(const Stage& stage, const StagedHologram& hologram, Eigen::Vector3f displacement,
                                    float scale) {
    displacement = limitLength(displacement, hologram.offsetLimit * hologram.worldFromHome.col(0).norm());
    displacement.y() = std::max(displacement.y(), -hologram.boxWith(hologram.requested).clearance());
    return keptOutOfWalls(stage, hologram, displacement, scale);
}

void advance(Stage& stage, const Scene& scene, double seconds, std::span<const Decision> steering, double elapsed) {
    const auto step = static_cast<float>(elapsed);
    for (std::size_t index = 0; step > 0 && index < steering.size(); ++index) {
        stage.progress.throwIfCancelled();
        steer(stage, stage.holograms[index], steering[index], step);
    }
    matchCast(stage, scene);
    placeObjects(stage, scene, std::exchange(stage.seconds, seconds), step);
    const Anchors anchors(scene);
    for (std::size_t index = 0; index < scene.holograms.size(); ++index) {
        stage.progress.throwIfCancelled();
        placeHologram(stage, scene, anchors, index, step);
    }
    rebuildShortlists(stage);
}

Stage stageAt(const Scene& scene, double seconds, const PerceptionSettings& perception, const Progress& progress) {
    requirePerceivable(scene, perception.kind);
    Stage stage;
    stage.seconds = seconds;
    stage.perception = perception;
    stage.progress = progress;
    advance(stage, scene, seconds, {}, 0);
    return stage;
}

Scene sceneWithLooks(const Scene& scene, double seconds, std::span<const Look> looks) {
    Scene still = sceneAt(scene, seconds);
    for (std::size_t index = 0; index < looks.size(); ++index) {
        Hologram& hologram = still.holograms[index];
        const Look& look = looks[index];
        // A look scales about the middle of the bounds, which need not be the model's origin.
        const Eigen::Vector3d middle = hologram.pose().orientation * boundsOf(hologram.shape).center().cast<double>();
        hologram.position += look.offset.cast<double>() + middle * hologram.scale * (1 - look.scale);
        hologram.scale *= look.scale;
        if (look.opacity != static_cast<float>(hologram.opacity)) hologram.opacity = look.opacity;
        hologram.threat = Threat::None;
        hologram.outlined = look.outlined;
    }
    return still;
}

}  // namespace sightline
