#include "scene/visibility/solid.h"

#include <tbb/task_arena.h>

#include <map>
#include <mutex>

namespace sightline {
namespace {

void addRayGeometry(Solid& solid, const Mesh& mesh, unsigned id) {
    RTCGeometry geometry = rtcNewGeometry(visibilityDevice(), RTC_GEOMETRY_TYPE_TRIANGLE);
    setEmbreeBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions);
    setEmbreeBuffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(solid.rays.get(), geometry, id);
    rtcReleaseGeometry(geometry);
}

void connectFaces(Solid& solid, const Model& model) {
    std::map<std::array<float, 3>, int> pointIndex;
    std::map<std::array<int, 2>, int> edgeIndex;
    for (const Mesh& mesh : model.meshes) {
        for (const auto& triangle : mesh.triangles) {
            Solid::Face& face = solid.faces.emplace_back();
            for (int i = 0; i < 3; ++i) {
                const Eigen::Vector3f& at = mesh.positions[triangle[i]];
                const auto [point, added] = pointIndex.try_emplace({at.x(), at.y(), at.z()}, int(solid.points.size()));
                if (added) solid.points.emplace_back(at.cast<double>());
                face.corners[i] = point->second;
            }
            for (int i = 0; i < 3; ++i) {
                const int from = face.corners[i];
                const int to = face.corners[(i + 1) % 3];
                const std::array ends = {std::min(from, to), std::max(from, to)};
                const auto [edge, added] = edgeIndex.try_emplace(ends, int(solid.edges.size()));
                if (added) solid.edges.push_back(ends);
                face.edges[i] = edge->second;
                face.senses[i] = from < to ? 1 : -1;
            }
        }
    }
}

std::shared_ptr<const Solid> makeSolid(const Model& model) {
    auto solid = std::make_shared<Solid>();
    solid->bounds = model.bounds().cast<double>();
    connectFaces(*solid, model);
    for (unsigned id = 0; id < model.meshes.size(); ++id) {
        if (!model.meshes[id].triangles.empty()) addRayGeometry(*solid, model.meshes[id], id);
    }
    rtcSetSceneFlags(solid->rays.get(), RTC_SCENE_FLAG_ROBUST);
    rtcCommitScene(solid->rays.get());
    solid->seeThrough = std::ranges::any_of(model.meshes, isSeeThrough, &Mesh::material);
    if (solid->seeThrough) {
        Model opaque;
        std::ranges::remove_copy_if(model.meshes, std::back_inserter(opaque.meshes), isSeeThrough, &Mesh::material);
        if (!opaque.meshes.empty()) solid->opaquePart = makeSolid(opaque);
    }
    return solid;
}

}  // namespace

bool isSeeThrough(const Material& material) {
    // To call a hazard in sight when it is not is the safer mistake.
    constexpr double opaqueFrom = 0.95;
    return material.opacity * (material.alpha.empty() ? 1 : cv::mean(material.alpha)[0] / 255) < opaqueFrom;
}

RTCDevice visibilityDevice() {
    static RTCDevice device = rtcNewDevice(nullptr);
    return device;
}

EmbreeScene newEmbreeScene() {
    return {rtcNewScene(visibilityDevice()), rtcReleaseScene};
}

std::optional<double> Solid::hit(const Eigen::Vector3d& origin, const Eigen::Vector3d& direction) const {
    const Eigen::Vector3f from = origin.cast<float>();
    const Eigen::Vector3f along = direction.cast<float>();
    RTCRayHit query{};
    query.ray = {from.x(), from.y(), from.z(), 0, along.x(), along.y(), along.z(), 0, INFINITY, ~0U, 0, 0};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    traceRay(rays.get(), query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    return query.ray.tfar;
}

std::shared_ptr<const Solid> solidOf(const std::shared_ptr<const Model>& model) {
    static std::mutex mutex;
    static std::map<std::weak_ptr<const Model>, std::shared_ptr<const Solid>, std::owner_less<>> solids;
    {
        const std::lock_guard lock(mutex);
        if (const auto known = solids.find(model); known != solids.end()) return known->second;
    }
    // Built outside the lock, so that a large model holds up nobody else.
    std::shared_ptr<const Solid> solid = tbb::this_task_arena::isolate([&] { return makeSolid(*model); });
    const std::lock_guard lock(mutex);
    std::erase_if(solids, [](const auto& entry) { return entry.first.expired(); });
    return solids.try_emplace(model, std::move(solid)).first->second;
}

}  // namespace sightline
