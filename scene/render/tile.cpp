#include "scene/render/tile.h"

namespace sightline {
namespace {

void tracePacket(const WorldPart& part, const PartView& view, cv::Point corner, int first, TileHits& hits) {
    RTCRayHit16 packet{};
    RTCRay16& rays = packet.ray;
    const auto rayOf = [&](int i) -> Eigen::Vector3f {
        return view.corner + (corner.x + columnOfRay(first + i)) * view.perColumn +
               (corner.y + rowOfRay(first + i)) * view.perRow;
    };
    alignas(64) std::array<int, packetRays> wanted{};
    for (int i = 0; i < packetRays; ++i) {
        const Eigen::Vector3f direction = rayOf(i);
        std::tie(rays.org_x[i], rays.org_y[i], rays.org_z[i]) = std::tuple(view.eye.x(), view.eye.y(), view.eye.z());
        std::tie(rays.dir_x[i], rays.dir_y[i], rays.dir_z[i]) = std::tuple(direction.x(), direction.y(), direction.z());
        rays.tfar[i] = 1 / hits.nearness[first + i];
        rays.mask[i] = packet.hit.primID[i] = RTC_INVALID_GEOMETRY_ID;
        wanted[i] = -1;
    }
    traceCoherentRays(part.scene.get(), wanted.data(), packet);
    const RTCHit16& hit = packet.hit;
    for (int i = 0; i < packetRays; ++i) {
        if (hit.primID[i] == RTC_INVALID_GEOMETRY_ID) continue;
        const float nearness = 1 / std::max(rays.tfar[i], 1e-6F);
        const Eigen::Vector3f normal = Eigen::Vector3f(hit.Ng_x[i], hit.Ng_y[i], hit.Ng_z[i]).normalized();
        hits.nearness[first + i] = nearness;
        hits.u[first + i] = hit.u[i] * nearness;
        hits.v[first + i] = hit.v[i] * nearness;
        hits.planeDistance[first + i] = std::abs(normal.dot(rayOf(i))) * rays.tfar[i];
        hits.face[first + i] = part.firstFace + static_cast<int>(hit.primID[i]);
    }
}

}  // namespace

void traceTile(const BakedWorld& world, const std::vector<PartView>& views, cv::Point corner, TileHits& hits) {
    for (std::size_t part = 0; part < views.size(); ++part) {
        if (!views[part].shown) continue;
        for (int first = 0; first < tileRays; first += packetRays)
            tracePacket(world.parts[part], views[part], corner, first, hits);
    }
}

}  // namespace sightline
