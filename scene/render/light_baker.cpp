#include "scene/render/light_baker.h"

#include <atomic>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/base/progress.h"
#include "core/process/parallel.h"
#include "scene/world/world.h"

namespace sightline {
namespace {

using Eigen::Vector3f;

constexpr int lanes = 16;
using Lanes = Eigen::Array<float, lanes, 1>;
using LaneVectors = Eigen::Array<float, lanes, 3>;

/// Points that are lit together, as one packet of rays.
struct LightSamples {
    LaneVectors position = LaneVectors::Zero();
    LaneVectors normal = LaneVectors::Zero();
    LaneVectors color = LaneVectors::Zero();
    std::array<std::uint32_t*, lanes> texel{};
    std::array<const Material*, lanes> material{};
    int count = 0;
};

/// Every sample looks in the same directions, evenly spread over the sphere, so there is no noise to filter away.
const std::vector<Vector3f>& ambientDirections() {
    static const std::vector<Vector3f> directions = [] {
        constexpr int count = 28;
        std::vector<Vector3f> spiral;
        for (int i = 0; i < count; ++i) {
            const float y = 1 - (2 * i + 1.0F) / count;
            const float angle = 2.39996F * i;
            spiral.emplace_back(std::sqrt(1 - y * y) * std::cos(angle), y, std::sqrt(1 - y * y) * std::sin(angle));
        }
        return spiral;
    }();
    return directions;
}

/// `weight`, with 0 where something lies on the way from a sample to its position + `ray`.
Lanes unblocked(RTCScene scene, const LightSamples& samples, const LaneVectors& ray, const Lanes& weight) {
    if (weight.maxCoeff() <= 0) return Lanes::Zero();
    RTCRay16 rays{};
    const std::array origins{rays.org_x, rays.org_y, rays.org_z};
    const std::array directions{rays.dir_x, rays.dir_y, rays.dir_z};
    for (int axis = 0; axis < 3; ++axis) {
        Lanes::Map(origins[axis]) = samples.position.col(axis);
        Lanes::Map(directions[axis]) = ray.col(axis);
    }
    Lanes::Map(rays.tfar) = 1;
    std::fill_n(rays.mask, lanes, ~0U);
    alignas(64) std::array<int, lanes> wanted{};
    for (int i = 0; i < samples.count; ++i) wanted[i] = weight[i] > 0 ? -1 : 0;
    traceShadowRays(scene, wanted.data(), rays);
    return (Lanes::Map(rays.tfar) > 0).select(weight, 0);
}

LaneVectors inEveryLane(const Vector3f& vector) {
    return vector.transpose().array().replicate<lanes, 1>();
}

Lanes facingShare(const LightSamples& samples, const LaneVectors& direction) {
    return (samples.normal * direction).rowwise().sum().max(0);
}

LaneVectors lightAt(RTCScene scene, const Lighting& lighting, const LightSamples& samples) {
    // What blocks a direction also reflects some light.
    constexpr float bounce = 0.3F;
    LaneVectors light = LaneVectors::Zero();
    Lanes total = Lanes::Constant(1e-6F);
    for (const Vector3f& direction : ambientDirections()) {
        const Lanes facing = (facingShare(samples, inEveryLane(direction)) - 0.1F).max(0);
        const Lanes open = unblocked(scene, samples, inEveryLane(direction * lighting.occlusionReach), facing);
        const float up = 0.5F + 0.5F * direction.y();
        light += inEveryLane(up * lighting.fromAbove + (1 - up) * lighting.fromBelow).colwise() *
                 (bounce * facing + (1 - bounce) * open);
        total += facing;
    }
    light.colwise() /= total;

    const LaneVectors toSun = inEveryLane(lighting.towardsSun);
    light += inEveryLane(lighting.sun).colwise() * unblocked(scene, samples, toSun * 1e4F, facingShare(samples, toSun));
    for (const Lamp& lamp : lighting.lamps) {
        const LaneVectors toLamp = inEveryLane(lamp.position) - samples.position;
        const Lanes squared = toLamp.square().rowwise().sum() + Lamp::softness;
        // Fading a lamp out where it is faint spares its rays.
        const Lanes share =
            (facingShare(samples, toLamp) / (squared * squared.sqrt()) - 0.02F / lamp.color.maxCoeff()).max(0);
        light += inEveryLane(lamp.color).colwise() * unblocked(scene, samples, toLamp, share);
    }
    return light;
}

void storeLight(RTCScene scene, const Lighting& lighting, LightSamples& samples) {
    if (samples.count == 0) return;
    // The square root is close to sRGB's curve, and cheaper.
    const LaneVectors light = lightAt(scene, lighting, samples).sqrt();
    for (int i = 0; i < samples.count; ++i) {
        const Material& material = *samples.material[i];
        const Eigen::Array3f factor = fullLight * samples.color.row(i).transpose() *
                                      (material.glow + (1 - material.glow) * light.row(i).transpose());
        const cv::Vec4b texel(cv::Vec4f(factor[0], factor[1], factor[2], fullLight));
        std::memcpy(samples.texel[i], texel.val, 4);
    }
    samples = {};
}

/// Metres between a face's light samples at fineness 1, which is about a degree as seen by the people walking.
float sampleSpacing(const Face& face, const Material& material) {
    Eigen::AlignedBox3f box(face.origin);
    box.extend(face.origin + face.alongU).extend(face.origin + face.alongV);
    if (!face.isTriangle) box.extend(face.origin + face.alongU + face.alongV);
    const bool turnedAway = face.alongU.cross(face.alongV).normalized().dot(face.origin - walkersEye) > walkingHalfSide;
    return 0.016F * std::max(3.0F, box.exteriorDistance(walkersEye)) * (turnedAway && !material.doubleSided ? 8 : 1);
}

/// Sizes the grids, more coarsely if a large world would take too long.
void layOutGrids(const std::vector<FaceSurface>& surfaces, BakedWorld& world) {
    const std::size_t budget =
        300'000 + 4 * world.faces.size() +
        12 * std::ranges::count_if(surfaces, [](const FaceSurface& surface) { return surface.isShaded(); });
    for (float coarseness = 1;; coarseness *= 1.3F) {
        std::size_t end = world.texels.size();
        for (std::size_t i = 1; i < world.faces.size(); ++i) {
            const Face& face = world.faces[i];
            const Material& material = *surfaces[i].material;
            const float spacing = material.glow < 1 ? coarseness * sampleSpacing(face, material) : 1e30F;
            // A triangle's grid runs on beyond it, where colours leave their range, so it must be fine enough there.
            const float least = face.isTriangle && surfaces[i].isShaded() ? 3 : 1;
            FacePaint& paint = world.paints[i];
            paint.lightColumns = std::clamp(std::round(face.alongU.norm() / spacing), least, 256.0F);
            paint.lightRows = std::clamp(std::round(face.alongV.norm() / spacing), least, 256.0F);
            paint.lightStart = static_cast<std::int32_t>(end);
            end += static_cast<std::size_t>((paint.lightColumns + 1) * (paint.lightRows + 1));
        }
        if (end - world.texels.size() <= budget) return world.texels.resize(end);
    }
}

cv::Mat4b gridOf(BakedWorld& world, std::size_t face) {
    const FacePaint& paint = world.paints[face];
    return {static_cast<int>(paint.lightRows) + 1, static_cast<int>(paint.lightColumns) + 1,
            reinterpret_cast<cv::Vec4b*>(&world.texels[paint.lightStart])};
}

/// The place of a grid's sample, drawn in a little so that it is not inside a wall that meets the face.
Eigen::Vector2f sampleCoordinates(const Face& face, const FacePaint& paint, int column, int row) {
    const auto inset = [](int index, float cells) { return std::clamp<float>(index, 0.1F, cells - 0.1F) / cells; };
    const Eigen::Vector2f uv(inset(column, paint.lightColumns), inset(row, paint.lightRows));
    return face.isTriangle ? uv / std::max(1.0F, uv.sum() * 1.01F) : uv;
}

void lightFaces(const Lighting& lighting, const std::vector<FaceSurface>& surfaces, BakedWorld& world,
                std::size_t first, std::size_t end) {
    LightSamples samples;
    for (std::size_t index = first; index < end; ++index) {
        const Face& face = world.faces[index];
        const FaceSurface& surface = surfaces[index];
        RTCScene scene = world.parts[face.part].scene.get();
        const Vector3f flat = face.alongU.cross(face.alongV).normalized();
        cv::Mat4b grid = gridOf(world, index);
        for (int i = 0; i < grid.rows * grid.cols; ++i) {
            const Eigen::Vector2f uv = sampleCoordinates(face, world.paints[index], i % grid.cols, i / grid.cols);
            const Vector3f normal =
                (surface.normal[0] + uv.x() * surface.normal[1] + uv.y() * surface.normal[2]).normalized();
            const Vector3f point = face.origin + uv.x() * face.alongU + uv.y() * face.alongV;
            samples.position.row(samples.count) =
                point + flat * std::copysign(0.003F + 1e-4F * point.norm(), flat.dot(normal));
            samples.normal.row(samples.count) = normal;
            const int row = i / grid.cols;
            const Vector3f color = surface.color[0] + surface.color[1] * (i % grid.cols) / (grid.cols - 1) +
                                   surface.color[2] * row / (grid.rows - 1);
            samples.color.row(samples.count) = color.cwiseProduct(surface.material->color);
            samples.texel[samples.count] = grid.ptr<std::uint32_t>() + i;
            samples.material[samples.count] = surface.material;
            if (++samples.count == lanes) storeLight(scene, lighting, samples);
        }
        if (index + 1 == end || world.faces[index + 1].part != face.part) storeLight(scene, lighting, samples);
    }
    for (std::size_t index = first; index < end; ++index) {
        cv::Mat4b grid = gridOf(world, index);
        if (std::min(grid.rows, grid.cols) > 5) cv::GaussianBlur(grid, grid, {3, 3}, 0, 0, cv::BORDER_REPLICATE);
    }
}

}  // namespace

void bakeLight(const Lighting& lighting, const std::vector<FaceSurface>& surfaces, BakedWorld& world,
               const Progress& progress) {
    layOutGrids(surfaces, world);
    constexpr int samplesPerTask = 4096;
    std::vector<std::size_t> starts{1};
    for (std::size_t face = 1; face < world.faces.size(); ++face) {
        if (world.paints[face].lightStart - world.paints[starts.back()].lightStart > samplesPerTask)
            starts.push_back(face);
    }
    const auto tasks = static_cast<int>(starts.size());
    starts.push_back(world.faces.size());
    std::atomic<int> done = 0;
    parallelFor(tasks, [&](int task) {
        lightFaces(lighting, surfaces, world, starts[task], starts[task + 1]);
        progress.report(static_cast<double>(++done) / tasks, "Lighting the world");
    });
}

}  // namespace sightline
