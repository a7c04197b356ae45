#include "scene/visibility/ray_layer.h"

namespace sightline {

void RayLayer::add(Instance instance, const Eigen::Affine3d& layerFromModel) {
    const Eigen::Matrix4f matrix = layerFromModel.matrix().cast<float>();
    RTCGeometry geometry = rtcNewGeometry(visibilityDevice(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, solidOf(instance.model)->rays.get());
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, matrix.data());
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene_.get(), geometry, instances_.size());
    rtcReleaseGeometry(geometry);
    instance.turn = matrix.topLeftCorner<3, 3>();
    instances_.push_back(std::move(instance));
}

void RayLayer::commit() {
    rtcCommitScene(scene_.get());
}

void RayLayer::trace(RayPacket& packet) const {
    std::fill_n(packet.rays_.hit.geomID, RayPacket::size, RTC_INVALID_GEOMETRY_ID);
    traceCoherentRays(scene_.get(), packet.active_.data(), packet.rays_);
}

void RayLayer::traceShadows(RayPacket& packet) const {
    traceShadowRays(scene_.get(), packet.active_.data(), packet.rays_.ray);
}

RayLayer::Surface RayLayer::surface(const RayPacket& packet, int i) const {
    const RTCHit16& hit = packet.rays_.hit;
    const Instance& instance = instances_[hit.instID[0][i]];
    const Mesh& mesh = instance.model->meshes[hit.geomID[i]];
    const auto& corner = mesh.triangles[hit.primID[i]];
    const float u = hit.u[i];
    const float v = hit.v[i];
    const auto blend = [&](const auto& values) {
        return ((1 - u - v) * values[corner[0]] + u * values[corner[1]] + v * values[corner[2]]).eval();
    };
    return {&instance, &mesh.material, (instance.turn * blend(mesh.normals)).normalized(), blend(mesh.uvs)};
}

}  // namespace sightline
