#include "scene/render/body_pass.h"

#include <bitset>

#include "core/process/parallel.h"
#include "scene/render/ray_layer.h"

namespace sightline {
namespace {

using Eigen::Vector3f;
using RaySet = std::bitset<packetRays>;

/// What one ray has met so far, front to back.
struct RayBlend {
    Vector3f color = Vector3f::Zero();
    float passing = 1;
    /// The share that holograms have taken, and what that was at the first hazard.
    float covered = 0;
    std::optional<float> hidden;
    /// The latest bodies with an opacity of their own, each of which counts once.
    std::array<const DrawnBody*, 8> met{};
    unsigned metCount = 0;
};

std::vector<DrawnBody> bodiesOf(const BakedWorld& world, const Moment& moment) {
    std::vector<DrawnBody> bodies = moment.bodies;
    if (world.seeThrough) bodies.push_back({world.seeThrough});
    return bodies;
}

class BodyPainter {
public:
    BodyPainter(const BakedWorld& world, const Camera& camera, const Moment& moment, RenderTarget& target)
        : world_(world),
          light_(world.lighting),
          layer_(bodiesOf(world, moment), camera.pose.position),
          eye_(camera.pose.position.cast<float>()),
          corner_(camera.worldRay(0, 0).cast<float>()),
          perColumn_((camera.worldRay(1, 0) - camera.worldRay(0, 0)).cast<float>()),
          perRow_((camera.worldRay(0, 1) - camera.worldRay(0, 0)).cast<float>()),
          stripes_(moment.warningStripes),
          target_(target) {}

    void paintPacket(cv::Point corner) const {
        RayPacket rays;
        for (int i = 0; i < packetRays; ++i) {
            const cv::Point pixel = pixelOf(corner, i);
            rays.set(i, Vector3f::Zero(), corner_ + pixel.x * perColumn_ + pixel.y * perRow_);
            rays.endAt(i, target_.depth(pixel));
        }
        shadeScenery(corner, rays);
        layer_.trace(rays);
        for (int i = 0; i < packetRays; ++i) {
            if (rays.hit(i)) return blendBodies(corner, rays);
        }
    }

private:
    static cv::Point pixelOf(cv::Point corner, int ray) {
        return corner + cv::Point(ray % packetSide, ray / packetSide);
    }

    static Vector3f colorOf(const cv::Vec4b& pixel) { return Vector3f(pixel[0], pixel[1], pixel[2]) / 255; }

    static cv::Vec4b pixelFrom(const Vector3f& color) {
        return cv::Vec4f(255 * color.x(), 255 * color.y(), 255 * color.z(), 255);
    }

    /// Those of `which` that have something of `scene` between their end and the sun. `start` is the eye in `scene`.
    [[nodiscard]] RaySet shadowed(RTCScene scene, const Vector3f& start, const RayPacket& rays, RaySet which) const {
        if (scene == nullptr || which.none()) return {};
        RayPacket shadows;
        for (int i = 0; i < packetRays; ++i) {
            if (which[i])
                shadows.set(i, start + rays.direction(i) * (rays.distance(i) * 0.999F), light_.towardsSun, 0.02F);
        }
        shadows.traceShadows(scene);
        for (int i = 0; i < packetRays; ++i) which[i] = which[i] && shadows.blocked(i);
        return which;
    }

    [[nodiscard]] RaySet shadowedByBodies(const RayPacket& rays, RaySet which) const {
        return shadowed(layer_.casters(), Vector3f::Zero(), rays, which);
    }

    [[nodiscard]] RaySet shadowedByScenery(const RayPacket& rays, RaySet which) const {
        return shadowed(world_.parts.front().scene.get(), eye_, rays, which);
    }

    /// The factor on sRGB colours, as the light baker would store it if only the sun could be blocked.
    [[nodiscard]] Eigen::Array3f lightOn(const Vector3f& point, const Vector3f& normal, bool sunny) const {
        const float up = 0.5F + normal.y() / 3;
        Vector3f light = up * light_.fromAbove + (1 - up) * light_.fromBelow;
        if (sunny) light += std::max(0.0F, normal.dot(light_.towardsSun)) * light_.sun;
        for (const Lamp& lamp : light_.lamps) {
            const Vector3f toLamp = lamp.position - eye_ - point;
            const float squared = toLamp.squaredNorm() + Lamp::softness;
            light += lamp.color * std::max(0.0F, normal.dot(toLamp)) / (squared * std::sqrt(squared));
        }
        return light.array().sqrt();
    }

    [[nodiscard]] Vector3f inHaze(const Vector3f& color, const Vector3f& point) const {
        if (!light_.haze) return color;
        const float far = point.squaredNorm() / (light_.haze->distance * light_.haze->distance);
        return color + far / (1 + far) * (light_.haze->color - color);
    }

    void shadeScenery(cv::Point corner, const RayPacket& rays) const {
        RaySet solid;
        for (int i = 0; i < packetRays; ++i) solid[i] = rays.distance(i) < 1e30F;
        RaySet darkened = shadowedByBodies(rays, solid);
        darkened &= ~shadowedByScenery(rays, darkened);
        for (int i = 0; i < packetRays; ++i) {
            if (!solid[i] || !(darkened[i] || light_.haze)) continue;
            const cv::Point pixel = pixelOf(corner, i);
            const Vector3f point = rays.direction(i) * rays.distance(i);
            Vector3f color = colorOf(target_.color(pixel));
            if (darkened[i]) {
                const Face& face = world_.faces[target_.faces(pixel)];
                Vector3f normal = face.alongU.cross(face.alongV).normalized();
                if (normal.dot(point) > 0) normal = -normal;
                color.array() *= lightOn(point, normal, false) / lightOn(point, normal, true).max(1e-6F);
            }
            target_.color(pixel) = pixelFrom(inHaze(color, point));
        }
    }

    /// Returns whether the ray goes on.
    bool meet(const RayLayer::Surface& surface, const Vector3f& point, bool sunny, RayBlend& blend) const {
        const DrawnBody& body = *surface.body;
        if (body.opacity < 1) {
            if (std::ranges::find(blend.met, &body) != blend.met.end()) return true;
            blend.met[blend.metCount++ % blend.met.size()] = &body;
        }
        constexpr float brightestHologram = 1.07F;
        Eigen::Array3f light = lightOn(point, surface.normal, sunny);
        if (body.hologram) light = light.min(brightestHologram);
        Vector3f color = surface.color.array() * (light + (1 - light) * surface.material->glow);
        if (!body.hologram) color = inHaze(color, point);
        const float opacity = body.opacity * surface.opacity;
        blend.color += blend.passing * opacity * color;
        blend.passing *= 1 - opacity;
        if (body.hologram) blend.covered += (1 - blend.covered) * opacity;
        if (body.hazard && surface.opacity > 0 && !blend.hidden) blend.hidden = blend.covered;
        // Behind holograms, a ray only looks for the hazard that they hide.
        const bool searching = stripes_ > 0 && !blend.hidden && (body.hologram || opacity < 0.99F);
        return blend.passing > 0.004F || searching;
    }

    /// `rays` hold their first hits.
    void blendBodies(cv::Point corner, RayPacket& rays) const {
        constexpr int mostLayers = 48;
        std::array<RayBlend, packetRays> blends;
        std::array<float, packetRays> ends{};
        for (int i = 0; i < packetRays; ++i) ends[i] = target_.depth(pixelOf(corner, i));
        for (int layer = 0; layer < mostLayers && rays.anyActive(); ++layer) {
            if (layer > 0) layer_.trace(rays);
            std::array<RayLayer::Surface, packetRays> surfaces;
            RaySet lit;
            for (int i = 0; i < packetRays; ++i) {
                if (!rays.hit(i)) continue;
                surfaces[i] = layer_.surface(rays, i);
                lit[i] = !surfaces[i].body->hologram && surfaces[i].opacity * blends[i].passing > 0 &&
                         surfaces[i].normal.dot(light_.towardsSun) > 0;
            }
            RaySet shaded = shadowedByBodies(rays, lit);
            shaded |= shadowedByScenery(rays, lit & ~shaded);
            for (int i = 0; i < packetRays; ++i) {
                const bool wasOpen = blends[i].passing > 0.5F;
                if (!rays.hit(i) || !meet(surfaces[i], rays.direction(i) * rays.distance(i), !shaded[i], blends[i]))
                    rays.stop(i);
                if (wasOpen && blends[i].passing <= 0.5F) target_.depth(pixelOf(corner, i)) = rays.distance(i);
                rays.continuePast(i, ends[i]);
            }
        }
        for (int i = 0; i < packetRays; ++i) finish(pixelOf(corner, i), blends[i]);
    }

    void finish(cv::Point pixel, const RayBlend& blend) const {
        Vector3f color = blend.color + blend.passing * colorOf(target_.color(pixel));
        if (stripes_ > 0 && blend.hidden) {
            const bool dark = (pixel.x + pixel.y) / stripes_ % 2 == 0;
            color += *blend.hidden * (rgb(dark ? 0xb3170c : 0xff7a2e) - color);
        }
        target_.color(pixel) = pixelFrom(color);
    }

    const BakedWorld& world_;
    const Lighting& light_;
    RayLayer layer_;
    Vector3f eye_;
    /// As in a PartView.
    Vector3f corner_;
    Vector3f perColumn_;
    Vector3f perRow_;
    int stripes_;
    RenderTarget& target_;
};

}  // namespace

void drawBodies(const BakedWorld& world, const Camera& camera, const Moment& moment, RenderTarget& target) {
    if (moment.bodies.empty() && !world.seeThrough && !world.lighting.haze) return;
    const BodyPainter painter(world, camera, moment, target);
    parallelFor(target.color.rows / packetSide, [&](int row) {
        for (int x = 0; x < target.color.cols; x += packetSide) painter.paintPacket({x, row * packetSide});
    });
}

}  // namespace sightline
