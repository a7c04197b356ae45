#include "learning/stage/staged_objects.h"

#include "learning/perception/sensor.h"
#include "scene/model/shapes.h"
#include "scene/visibility/model_parts.h"
#include "scene/visibility/occlusion.h"

namespace sightline {
namespace {

Eye eyeOf(const User& user, double seconds) {
    const Pose pose = poseAt(user, seconds);
    Eye eye{.position = pose.position,
            .viewFromWorld = pose.orientation.toRotationMatrix().transpose().cast<float>(),
            .halfView = {std::tan(static_cast<float>(radians(user.fovHorizontalDeg / 2))),
                         std::tan(static_cast<float>(radians(user.fovVerticalDeg / 2)))}};
    eye.viewFromWorld.row(2) *= -1;
    return eye;
}

void placeTruth(Stage& stage, const Scene& scene, std::size_t index, float elapsed) {
    StagedObject& object = stage.objects[index];
    const bool isUser = object.source >= scene.objects.size();
    bool present = true;
    bool hazard = true;
    if (isUser) {
        object.box = placeBox(figurePoseAt(scene.users[object.source - scene.objects.size()], stage.seconds),
                              object.bounds, Eigen::Vector3d::Ones());
    } else if (const RealObject& source = scene.objects[object.source]; source.isPresent(stage.seconds)) {
        if (source.shape != ObjectShape::Imported) object.bounds = object.modelBounds = boundsOf(source);
        const Pose pose = poseAt(source, stage.seconds);
        object.box = placeBox(pose, object.bounds, stretchOf(source, object.modelBounds));
        object.mapped = isMapped(source) || !source.hazard;
        hazard = source.hazard;
        if (isMapped(source)) {
            stage.walls.push_back({object.box.centre, pose.orientation.toRotationMatrix().transpose().cast<float>(),
                                   object.box.halfAxes.colwise().norm().transpose()});
        }
    } else {
        present = false;
    }
    for (UserView& view : stage.views) {
        const bool self =
            isUser && (stage.views[object.source - scene.objects.size()].eye.position - view.eye.position).norm() <
                          samePlaceMetres;
        SeenObject& seen = view.truth[index];
        moveTo(seen, present && !self ? project(view.eye, object.box) : Footprint{}, elapsed);
        seen.hazard = hazard;
        seen.blocksView = object.blocksView;
        if (!seen.empty() && (object.mapped || stage.perception.isExact())) view.objects.push_back(seen);
    }
}

/// Rates come from a track's velocity and the head's own motion, which are steadier than successive estimates.
void addTracks(Stage& stage, const Scene& scene, std::size_t user, double before, float elapsed) {
    thread_local std::vector<PerceivedBox> boxes;
    UserView& view = stage.views[user];
    const Eye eyeBefore = eyeOf(scene.users[user], before);
    stage.perceiver.perceive(user, view.eye.position, stage.seconds, boxes);
    for (const PerceivedBox& perceived : boxes) {
        const Footprint now = project(view.eye, perceived.box);
        if (now.empty()) continue;
        const OrientedBox earlier = {perceived.box.centre - perceived.velocity * (stage.seconds - before),
                                     perceived.box.halfAxes};
        SeenObject& seen = view.objects.emplace_back(SeenObject{{project(eyeBefore, earlier)}});
        moveTo(seen, now, elapsed);
        seen.confidence = perceived.confidence;
    }
}

}  // namespace

OrientedBox placeBox(const Pose& pose, const Eigen::AlignedBox3f& bounds, const Eigen::Vector3d& stretch) {
    const Eigen::Matrix3f axes = (pose.orientation.toRotationMatrix() * stretch.asDiagonal()).cast<float>();
    return {pose.position + (axes * bounds.center()).cast<double>(), axes * (bounds.sizes() / 2).asDiagonal()};
}

void moveTo(MovingFootprint& footprint, const Footprint& next, float elapsed) {
    const float perSecond = elapsed > 0 && !footprint.empty() && !next.empty() ? 1 / elapsed : 0;
    footprint = {next, (next.low - footprint.low) * perSecond, (next.high - footprint.high) * perSecond};
}

void castObjects(Stage& stage, const Scene& scene) {
    stage.objects.clear();
    for (std::size_t index = 0; index < scene.objects.size(); ++index) {
        const RealObject& source = scene.objects[index];
        if (source.shape != ObjectShape::Imported || !source.imported) {
            stage.objects.push_back({index, boundsOf(source), boundsOf(source)});
            continue;
        }
        const std::vector<ModelPart> parts = partsOf(source.imported);
        Eigen::AlignedBox3f whole;
        for (const ModelPart& part : parts) whole.extend(part.bounds);
        for (const ModelPart& part : parts) stage.objects.push_back({index, part.bounds, whole, !part.seeThrough});
    }
    for (std::size_t user = 0; scene.users.size() > 1 && user < scene.users.size(); ++user) {
        const Eigen::AlignedBox3f bounds = boundsOf(scene.users[user]);
        stage.objects.push_back({scene.objects.size() + user, bounds, bounds, false});
    }
}

void placeObjects(Stage& stage, const Scene& scene, double before, float elapsed) {
    for (std::size_t user = 0; user < scene.users.size(); ++user) {
        stage.views[user].eye = eyeOf(scene.users[user], stage.seconds);
        stage.views[user].objects.clear();
    }
    stage.walls.clear();
    for (std::size_t index = 0; index < stage.objects.size(); ++index) placeTruth(stage, scene, index, elapsed);
    if (stage.perception.isExact()) return;
    stage.perceiver.catchUp(scene, stage.seconds, stage.perception, stage.progress);
    for (std::size_t user = 0; user < scene.users.size(); ++user) addTracks(stage, scene, user, before, elapsed);
}

}  // namespace sightline
