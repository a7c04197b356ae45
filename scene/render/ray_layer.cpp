#include "scene/render/ray_layer.h"

#include <map>
#include <mutex>

#include "core/process/parallel.h"
#include "scene/render/material_look.h"

namespace sightline {
namespace {

using SharedScene = std::shared_ptr<RTCSceneTy>;

RTCDevice bodyDevice() {
    static RTCDevice device = rtcNewDevice(nullptr);
    return device;
}

SharedScene newBodyScene() {
    return {rtcNewScene(bodyDevice()), rtcReleaseScene};
}

void attach(RTCScene scene, RTCGeometry geometry, std::size_t id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

/// Inside a parallel loop of its own, a thread that waits for Embree takes on no other work.
void commitAlone(RTCScene scene) {
    parallelFor(1, [&](int) { rtcCommitScene(scene); });
}

/// Geometry ids are indices into the Model's meshes.
SharedScene sceneOfMeshes(const Model& model, bool opaqueOnly) {
    SharedScene scene = newBodyScene();
    for (std::size_t id = 0; id < model.meshes.size(); ++id) {
        const Mesh& mesh = model.meshes[id];
        if (mesh.triangles.empty() || (opaqueOnly && needsBlending(mesh.material))) continue;
        RTCGeometry geometry = rtcNewGeometry(bodyDevice(), RTC_GEOMETRY_TYPE_TRIANGLE);
        setEmbreeBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions);
        setEmbreeBuffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
        attach(scene.get(), geometry, id);
    }
    rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
    commitAlone(scene.get());
    return scene;
}

struct ModelScenes {
    SharedScene all;
    /// Null if every mesh is see-through.
    SharedScene opaque;
};

ModelScenes scenesOf(const std::shared_ptr<const Model>& model) {
    static std::mutex mutex;
    static std::map<std::weak_ptr<const Model>, ModelScenes, std::owner_less<>> known;
    {
        const std::lock_guard lock(mutex);
        if (const auto found = known.find(model); found != known.end()) return found->second;
    }
    ModelScenes scenes{sceneOfMeshes(*model, false), {}};
    const auto clear = std::ranges::count_if(model->meshes, needsBlending, &Mesh::material);
    if (clear < std::ssize(model->meshes)) scenes.opaque = clear == 0 ? scenes.all : sceneOfMeshes(*model, true);
    const std::lock_guard lock(mutex);
    std::erase_if(known, [](const auto& entry) { return entry.first.expired(); });
    return known.try_emplace(model, scenes).first->second;
}

void attachInstance(RTCScene scene, RTCScene model, const Eigen::Matrix4f& placement, std::size_t id) {
    RTCGeometry geometry = rtcNewGeometry(bodyDevice(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, model);
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, placement.data());
    attach(scene, geometry, id);
}

}  // namespace

RayLayer::RayLayer(std::vector<DrawnBody> bodies, const Eigen::Vector3d& origin)
    : bodies_(std::move(bodies)), all_(newBodyScene()) {
    for (std::size_t id = 0; id < bodies_.size(); ++id) {
        const DrawnBody& body = bodies_[id];
        const Eigen::Matrix4f placement = (Eigen::Translation3d(-origin) * body.worldFromModel).matrix().cast<float>();
        turns_.emplace_back(placement.topLeftCorner<3, 3>().inverse().transpose());
        if (body.model->meshes.empty() || !turns_.back().allFinite()) continue;
        const ModelScenes scenes = scenesOf(body.model);
        attachInstance(all_.get(), scenes.all.get(), placement, id);
        if (body.hologram || body.opacity < 1 || !scenes.opaque) continue;
        if (!casters_) casters_ = newBodyScene();
        attachInstance(casters_.get(), scenes.opaque.get(), placement, id);
    }
    commitAlone(all_.get());
    if (casters_) commitAlone(casters_.get());
}

void RayLayer::trace(RayPacket& packet) const {
    std::fill_n(packet.rays_.hit.geomID, RayPacket::size, RTC_INVALID_GEOMETRY_ID);
    traceCoherentRays(all_.get(), packet.active_.data(), packet.rays_);
}

RayLayer::Surface RayLayer::surface(const RayPacket& packet, int i) const {
    const RTCHit16& hit = packet.rays_.hit;
    const DrawnBody& body = bodies_[hit.instID[0][i]];
    const Eigen::Matrix3f& turn = turns_[hit.instID[0][i]];
    const Mesh& mesh = body.model->meshes[hit.geomID[i]];
    const auto& corner = mesh.triangles[hit.primID[i]];
    const float u = hit.u[i];
    const float v = hit.v[i];
    const auto blend = [&](const auto& values) {
        return ((1 - u - v) * values[corner[0]] + u * values[corner[1]] + v * values[corner[2]]).eval();
    };
    const Eigen::Vector2f uv = blend(mesh.uvs);
    Surface surface{&body, &mesh.material, (turn * blend(mesh.normals)).normalized(),
                    colorAt(mesh.material, uv).cwiseProduct(body.tint), opacityAt(mesh.material, uv)};
    if (!mesh.colors.empty()) surface.color = surface.color.cwiseProduct(blend(mesh.colors));
    if (surface.normal.dot(packet.direction(i)) > 0) surface.normal = -surface.normal;
    // An opaque back is drawn all the same, since the measures count it as hiding what lies behind.
    const bool back = (turn * Eigen::Vector3f(hit.Ng_x[i], hit.Ng_y[i], hit.Ng_z[i])).dot(packet.direction(i)) > 0;
    if (back && !mesh.material.doubleSided && surface.opacity < 0.99F) surface.opacity = 0;
    return surface;
}

}  // namespace sightline
