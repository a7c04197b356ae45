#include "learning/stage/stage.h"

#include <algorithm>
#include <unordered_map>

#include "learning/stage/threats.h"
#include "scene/model/shapes.h"

namespace sightline {
namespace {

float approach(float value, float target, float maxChange) {
    return value + std::clamp(target - value, -maxChange, maxChange);
}

Eigen::Vector3f limitLength(const Eigen::Vector3f& vector, float limit) {
    const float length = vector.norm();
    return length > limit ? vector * (limit / length) : vector;
}

void steer(StagedHologram& hologram, const Decision& steering, float elapsed) {
    const Eigen::Vector3f before = hologram.displacement();
    Eigen::Vector3f after = before + hologram.worldFromHome * limitLength(steering.velocity, maxSpeed) * elapsed;
    after = limitLength(after, maxOffset * hologram.worldFromHome.col(0).norm());
    after.y() = std::max(after.y(), -hologram.boxWith(hologram.requested).clearance());

    const Eigen::Vector3f velocity = (after - before) / elapsed;
    hologram.velocityChange = velocity - hologram.velocity;
    hologram.velocity = velocity;
    hologram.steered.offset = hologram.requested.offset + after;
    const float opacity = hologram.requested.opacity;
    hologram.opacityChange = approach(hologram.opacityChange, std::clamp(steering.opacityChange, -opacity, 1 - opacity),
                                      maxOpacityRate * elapsed);
    hologram.scale = approach(hologram.scale, std::clamp(steering.scale, minScale, 1.0F), maxScaleRate * elapsed);
}

void matchCast(Stage& stage, const Scene& scene) {
    std::size_t count = 0;
    bool same = stage.objects.size() == scene.objects.size() && stage.holograms.size() == scene.holograms.size();
    scene.forEach(
        [&](const Entity& entity) { same = same && count < stage.cast.size() && stage.cast[count++] == entity.id; });
    if (same && count == stage.cast.size()) return;

    std::unordered_map<EntityId, StagedHologram> known;
    for (const StagedHologram& hologram : stage.holograms) known[hologram.id] = hologram;
    stage = {};
    scene.forEach([&](const Entity& entity) { stage.cast.push_back(entity.id); });
    stage.objects.resize(scene.objects.size());
    for (const Hologram& hologram : scene.holograms) {
        stage.holograms.push_back(known[hologram.id]);
        stage.holograms.back().id = hologram.id;
    }
    stage.views.resize(scene.users.size());
    for (UserView& view : stage.views) {
        view.objects.resize(scene.objects.size());
        view.requested.resize(scene.holograms.size());
        view.steered.resize(scene.holograms.size());
    }
}

OrientedBox placeBox(const Pose& pose, const Eigen::AlignedBox3f& bounds, double scale) {
    const Eigen::Matrix3f axes = (pose.orientation.toRotationMatrix() * scale).cast<float>();
    return {pose.position + (axes * bounds.center()).cast<double>(), axes * (bounds.sizes() / 2).asDiagonal()};
}

Eye eyeOf(const User& user, double seconds) {
    const Pose pose = poseAt(user, seconds);
    Eye eye{.position = pose.position,
            .viewFromWorld = pose.orientation.toRotationMatrix().transpose().cast<float>(),
            .halfView = {std::tan(static_cast<float>(radians(user.fovHorizontalDeg / 2))),
                         std::tan(static_cast<float>(radians(user.fovVerticalDeg / 2)))}};
    eye.viewFromWorld.row(2) *= -1;
    return eye;
}

void moveTo(MovingFootprint& footprint, const Footprint& next, float elapsed) {
    const float perSecond = elapsed > 0 && !footprint.empty() && !next.empty() ? 1 / elapsed : 0;
    footprint = {next, (next.low - footprint.low) * perSecond, (next.high - footprint.high) * perSecond};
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

void placeHologram(Stage& stage, const Scene& scene, std::size_t index, float elapsed) {
    const Hologram& source = scene.holograms[index];
    StagedHologram& hologram = stage.holograms[index];
    const auto owner = std::ranges::find(scene.users, source.owner, &User::id);
    hologram.owner = owner == scene.users.end() ? -1 : static_cast<int>(owner - scene.users.begin());
    hologram.shared = source.shared;
    hologram.box = placeBox(poseAt(source, stage.seconds), boundsOf(source.shape), source.scale);

    const Eigen::Vector3f displacement = hologram.displacement();
    hologram.requested = requestedLook(stage, hologram, source, elapsed);
    hologram.steered = {hologram.requested.offset + displacement, hologram.requested.scale * hologram.scale,
                        std::clamp(hologram.requested.opacity + hologram.opacityChange, 0.0F, 1.0F)};
    for (int user = 0; user < std::ssize(stage.views); ++user) {
        UserView& view = stage.views[user];
        const bool shown = hologram.isShownTo(user);
        moveTo(view.requested[index], shown ? project(view.eye, hologram.boxWith(hologram.requested)) : Footprint{},
               elapsed);
        view.steered[index] = shown ? project(view.eye, hologram.boxWith(hologram.steered)) : Footprint{};
    }
    chooseHome(stage, index);
}

}  // namespace

void advance(Stage& stage, const Scene& scene, double seconds, std::span<const Decision> steering, double elapsed) {
    const auto step = static_cast<float>(elapsed);
    for (std::size_t index = 0; step > 0 && index < steering.size(); ++index) {
        steer(stage.holograms[index], steering[index], step);
    }
    matchCast(stage, scene);
    stage.seconds = seconds;
    for (std::size_t user = 0; user < scene.users.size(); ++user)
        stage.views[user].eye = eyeOf(scene.users[user], seconds);
    for (std::size_t index = 0; index < scene.objects.size(); ++index) {
        const RealObject& source = scene.objects[index];
        StagedObject& object = stage.objects[index];
        if (object.model != modelOf(source)) {
            object.model = modelOf(source);
            object.bounds = boundsOf(source);
        }
        object.hazard = source.hazard;
        object.box = placeBox(poseAt(source, seconds), object.bounds, source.scale);
        for (UserView& view : stage.views) moveTo(view.objects[index], project(view.eye, object.box), step);
    }
    for (std::size_t index = 0; index < scene.holograms.size(); ++index) placeHologram(stage, scene, index, step);
}

Stage stageAt(const Scene& scene, double seconds) {
    Stage stage;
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
    }
    return still;
}

}  // namespace sightline
