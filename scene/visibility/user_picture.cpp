#include "scene/visibility/user_picture.h"

#include <opencv2/imgproc.hpp>
#include <span>

#include "core/process/parallel.h"
#include "scene/model/ground.h"
#include "scene/model/hologram_face.h"
#include "scene/model/shapes.h"
#include "scene/visibility/ray_layer.h"

namespace sightline {
namespace {

using Eigen::Vector3f;

constexpr int tile = 4;
constexpr int maxHologramLayers = 8;

Vector3f textureAt(const cv::Mat3b& texture, const Eigen::Vector2f& uv) {
    const auto texel = [](float coordinate, int size) {
        return std::clamp(static_cast<int>((coordinate - std::floor(coordinate)) * float(size)), 0, size - 1);
    };
    const cv::Vec3b color = texture(texel(uv.y(), texture.rows), texel(uv.x(), texture.cols));
    return Vector3f(color[0], color[1], color[2]) / 255;
}

Vector3f litColor(const RayLayer::Surface& surface, const Vector3f& direction, float sunlight) {
    static const Vector3f towardsSun = Daylight::towardsSun();
    const Material& material = *surface.material;
    Vector3f color = material.color.cwiseProduct(surface.instance->tint);
    if (!material.texture.empty()) color = color.cwiseProduct(textureAt(material.texture, surface.uv));
    const float facingSun = surface.normal.dot(towardsSun) * (surface.normal.dot(direction) > 0 ? -1.0F : 1.0F);
    const float light = Daylight::ambient + Daylight::sun * sunlight * std::max(facingSun, 0.0F);
    return color * (light + (1 - light) * material.glow);
}

class ScenePainter {
public:
    ScenePainter(const Scene& scene, const Camera& camera, EntityId viewer, const PictureStyle& style)
        : camera_(camera), style_(style), turn_(camera.pose.orientation.toRotationMatrix().cast<float>()) {
        // Everything is placed relative to the eye, so floats are enough however far from the origin it is.
        const Eigen::Translation3d eyeFromWorld(-camera.pose.position);
        ground_.add({modelOf(scene.ground)}, Eigen::Affine3d(eyeFromWorld));
        for (const RealObject& object : scene.objects) {
            real_.add({.model = modelOf(object), .hazard = object.hazard}, eyeFromWorld * worldFromModel(object));
        }
        for (std::size_t i = 0; i < scene.users.size(); ++i) {
            const User& user = scene.users[i];
            // Users block nobody's view in the measures, so they are drawn as ghosts.
            if (user.id == viewer) continue;
            overlay_.add({.model = modelOf(user), .tint = userColor(i), .opacity = viewer == noEntity ? 1 : 0.55F},
                         eyeFromWorld * worldFromModel(user));
        }
        for (const Hologram& hologram : scene.holograms) {
            if (viewer != noEntity && !hologram.isShownTo(viewer)) continue;
            overlay_.add({.model = dressedModelOf(hologram), .opacity = float(hologram.opacity), .hologram = true},
                         eyeFromWorld * worldFromModel(hologram));
        }
        for (RayLayer* layer : {&ground_, &real_, &overlay_}) layer->commit();
    }

    void paintTile(cv::Mat3b& picture, int left, int top) const {
        RayPacket rays;
        for (int i = 0; i < RayPacket::size; ++i) {
            const int y = top + i / tile;
            rays.set(i, Vector3f::Zero(), turn_ * camera_.localRay(left + i % tile, y).cast<float>());
        }
        std::array<Vector3f, RayPacket::size> colors;
        std::array<bool, RayPacket::size> hazard{};
        paintReal(rays, colors, hazard);
        const std::array<float, RayPacket::size> covered = paintOverlay(rays, colors);
        for (int i = 0; i < RayPacket::size; ++i) {
            const int x = left + i % tile;
            const int y = top + i / tile;
            if (x >= picture.cols || y >= picture.rows) continue;
            if (style_.markHidden && hazard[i] && covered[i] > 0) {
                const bool dark = (x + y) / (3 * style_.smoothing) % 2 == 0;
                colors[i] += covered[i] * (rgb(dark ? 0xb3170c : 0xff7a2e) - colors[i]);
            }
            const Vector3f bytes = (colors[i] * 255).cwiseMin(255);
            picture(y, x) = {uchar(bytes.x()), uchar(bytes.y()), uchar(bytes.z())};
        }
    }

private:
    /// Leaves each ray ending where it met the real world.
    void paintReal(RayPacket& rays, std::span<Vector3f> colors, std::span<bool> hazard) const {
        static const Vector3f towardsSun = Daylight::towardsSun();
        std::array<std::optional<RayLayer::Surface>, RayPacket::size> surfaces;
        for (const RayLayer* layer : {&ground_, &real_}) {
            layer->trace(rays);
            for (int i = 0; i < RayPacket::size; ++i) {
                if (rays.hit(i)) surfaces[i] = layer->surface(rays, i);
            }
        }
        RayPacket shadows;
        for (int i = 0; i < RayPacket::size; ++i) {
            if (surfaces[i]) shadows.set(i, rays.direction(i) * (rays.distance(i) * 0.999F), towardsSun, 0.02F);
        }
        real_.traceShadows(shadows);
        for (int i = 0; i < RayPacket::size; ++i) {
            const Vector3f direction = rays.direction(i);
            const float length = direction.norm();
            if (!surfaces[i]) {
                const float height = std::clamp(2 * direction.y() / length, 0.0F, 1.0F);
                colors[i] = Daylight::horizon() + height * (Daylight::zenith() - Daylight::horizon());
                continue;
            }
            const float far = rays.distance(i) * length / Daylight::haze;
            colors[i] = litColor(*surfaces[i], direction, shadows.blocked(i) ? 0 : 1);
            colors[i] += far * far / (1 + far * far) * (Daylight::horizon() - colors[i]);
            hazard[i] = surfaces[i]->instance->hazard;
        }
    }

    /// Blends each body once, front to back. Returns how much of each ray holograms took.
    std::array<float, RayPacket::size> paintOverlay(RayPacket& rays, std::span<Vector3f> colors) const {
        struct Blend {
            Vector3f color = Vector3f::Zero();
            float passing = 1;
            std::array<const void*, maxHologramLayers> met{};
        };
        std::array<Blend, RayPacket::size> blends;
        std::array<float, RayPacket::size> covered{};
        std::array<float, RayPacket::size> ends;
        for (int i = 0; i < RayPacket::size; ++i) ends[i] = rays.distance(i);
        for (int layer = 0; layer < maxHologramLayers && rays.anyActive(); ++layer) {
            overlay_.trace(rays);
            for (int i = 0; i < RayPacket::size; ++i) {
                Blend& blend = blends[i];
                if (!rays.hit(i)) {
                    rays.stop(i);
                    continue;
                }
                const RayLayer::Surface surface = overlay_.surface(rays, i);
                if (std::ranges::find(blend.met, surface.instance) == blend.met.end()) {
                    const float opacity = surface.instance->opacity;
                    blend.met[layer] = surface.instance;
                    blend.color += blend.passing * opacity * litColor(surface, rays.direction(i), 1);
                    blend.passing *= 1 - opacity;
                    if (surface.instance->hologram) covered[i] += (1 - covered[i]) * opacity;
                }
                rays.continuePast(i, ends[i]);
                if (blend.passing < 0.004F) rays.stop(i);
            }
        }
        for (int i = 0; i < RayPacket::size; ++i) colors[i] = blends[i].color + blends[i].passing * colors[i];
        return covered;
    }

    Camera camera_;
    PictureStyle style_;
    Eigen::Matrix3f turn_;
    RayLayer ground_;
    RayLayer real_;
    RayLayer overlay_;
};

}  // namespace

cv::Mat3b renderScene(const Scene& scene, const Camera& camera, EntityId viewer, const PictureStyle& style) {
    const int scale = style.smoothing;
    const Camera fine = {camera.width * scale, camera.height * scale,           camera.fx * scale,
                         camera.fy * scale,    (camera.cx + 0.5) * scale - 0.5, (camera.cy + 0.5) * scale - 0.5,
                         camera.pose};
    const ScenePainter painter(scene, fine, viewer, style);
    cv::Mat3b picture(fine.height, fine.width);
    parallelFor((fine.height + tile - 1) / tile, [&](int band) {
        for (int left = 0; left < fine.width; left += tile) painter.paintTile(picture, left, band * tile);
    });
    if (scale > 1) cv::resize(picture, picture, {camera.width, camera.height}, 0, 0, cv::INTER_AREA);
    return picture;
}

cv::Mat3b renderUserView(const Scene& scene, std::size_t user, int width, const PictureStyle& style) {
    return renderScene(scene, scene.users.at(user).camera(width), scene.users[user].id, style);
}

}  // namespace sightline
