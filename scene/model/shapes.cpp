#include "scene/model/shapes.h"

#include "scene/geometry/primitives.h"
#include "scene/model/anchors.h"
#include "scene/model/outlined_panel.h"

namespace sightline {
namespace {

using Eigen::Vector3f;

struct Part {
    Mesh solid;
    Eigen::Affine3f placement;
};

Mesh painted(std::uint32_t color, const std::vector<Part>& parts, float glow = 0) {
    Mesh mesh;
    mesh.material = {rgb(color), {}, glow};
    for (const Part& part : parts) mesh.append(part.solid, part.placement);
    return mesh;
}

Part box(const Vector3f& centre, const Vector3f& size) {
    return {unitBox(), placed(centre, size)};
}

Part column(const Vector3f& centre, const Vector3f& size, float topShare = 1, int segments = 8) {
    return {unitCylinder(segments, topShare), placed(centre, size)};
}

Part ball(const Vector3f& centre, const Vector3f& size, int segments = 10) {
    return {unitSphere(segments), placed(centre, size)};
}

Eigen::AngleAxisf quarterTurn(const Vector3f& axis) {
    return {static_cast<float>(radians(90)), axis};
}

/// An outline seen from the side, as (metres forward, height), swept across `width`.
Part profile(const std::vector<Eigen::Vector2f>& outline, float width) {
    return {prism(outline), placed({0, 0, 0}, {1, 1, width}, quarterTurn({0, 1, 0}))};
}

/// A pair on each axle, whose outer faces are `width` apart.
Mesh wheels(const std::vector<float>& axles, float width, float diameter, float tread) {
    std::vector<Part> parts;
    for (const float side : {-1.0F, 1.0F}) {
        for (const float z : axles) {
            parts.push_back({unitCylinder(10), placed({(width - tread) / 2 * side, diameter / 2, z},
                                                      {diameter, tread, diameter}, quarterTurn({0, 0, 1}))});
        }
    }
    return painted(0x1d1f22, parts);
}

Mesh headlamps(float apart, float height, float z) {
    const Vector3f size(0.36F, 0.14F, 0.06F);
    return painted(0xfff3c4, {box({-apart / 2, height, z}, size), box({apart / 2, height, z}, size)}, 1);
}

Model car() {
    const Part body =
        profile({{-2.1F, 0.28F}, {2.1F, 0.28F}, {2.1F, 0.74F}, {1, 0.92F}, {-2, 0.92F}, {-2.1F, 0.8F}}, 1.76F);
    const Part cabin = profile({{-1.65F, 0.92F}, {1, 0.92F}, {0.35F, 1.4F}, {-1.15F, 1.4F}}, 1.56F);
    return {{painted(0x2f6fb5, {body, box({0, 1.42F, 0.4F}, {1.58F, 0.05F, 1.54F})}), painted(0x263340, {cabin}),
             wheels({-1.3F, 1.3F}, 1.84F, 0.66F, 0.24F), headlamps(1.2F, 0.62F, -2.09F)}};
}

Model van() {
    const Part body = profile({{-2.5F, 0.3F}, {2.5F, 0.3F}, {2.5F, 1.05F}, {1.3F, 2.1F}, {-2.5F, 2.1F}}, 1.86F);
    const Part glass = profile({{0.5F, 1.3F}, {2.26F, 1.3F}, {1.57F, 1.9F}, {0.5F, 1.9F}}, 1.88F);
    return {{painted(0xe4e7ea, {body}), painted(0x263340, {glass}), wheels({-1.6F, 1.5F}, 1.92F, 0.7F, 0.26F),
             headlamps(1.3F, 0.8F, -2.49F)}};
}

Model lorry() {
    return {{painted(0xd8dadc, {box({0, 2.15F, 1}, {2.5F, 2.5F, 7})}),
             painted(0xb5432f, {box({0, 1.65F, -3.55F}, {2.4F, 2.3F, 1.9F}), box({0, 0.7F, 0.9F}, {1.9F, 0.4F, 7})}),
             painted(0x263340, {box({0, 2.15F, -3.97F}, {2.42F, 0.8F, 1.1F})}),
             wheels({-3.3F, 1.8F, 3}, 2.46F, 1, 0.35F), headlamps(1.7F, 0.85F, -4.49F)}};
}

Model cyclist() {
    const auto wheel = [](float z) {
        return Part{unitCylinder(12), placed({0, 0.34F, z}, {0.68F, 0.05F, 0.68F}, quarterTurn({0, 0, 1}))};
    };
    const Part torso = profile({{-0.32F, 0.95F}, {-0.05F, 0.95F}, {0.25F, 1.42F}, {0, 1.52F}}, 0.4F);
    const Part arms = profile({{0.42F, 1}, {0.5F, 1.04F}, {0.2F, 1.42F}, {0.1F, 1.36F}}, 0.58F);
    const Part legs = profile({{-0.05F, 0.25F}, {0.12F, 0.25F}, {0.1F, 0.95F}, {-0.28F, 0.95F}}, 0.34F);
    return {{painted(0xc7d93a, {torso, arms}),
             painted(0x343d4d, {legs, box({0, 0.75F, -0.45F}, {0.05F, 0.55F, 0.05F})}),
             painted(0x1d1f22, {wheel(-0.54F), wheel(0.54F)}),
             painted(0xc99a76, {ball({0, 1.61F, -0.2F}, {0.22F, 0.26F, 0.24F})})}};
}

/// Someone 1.75 m tall whose feet are at `floor`.
Model figure(std::uint32_t coat, float floor) {
    std::vector<Part> legs;
    std::vector<Part> top = {box({0, floor + 1.17F, 0}, {0.4F, 0.62F, 0.24F})};
    for (const float side : {-1.0F, 1.0F}) {
        legs.push_back(box({0.1F * side, floor + 0.43F, 0}, {0.16F, 0.86F, 0.18F}));
        top.push_back(box({0.26F * side, floor + 1.15F, 0}, {0.1F, 0.6F, 0.12F}));
    }
    return {{painted(coat, top), painted(0x343d4d, legs),
             painted(0xc99a76, {ball({0, floor + 1.62F, 0}, {0.22F, 0.26F, 0.24F})})}};
}

Model wearer() {
    Model model = figure(0xffffff, -1.63F);
    model.meshes.push_back(painted(0x15181d, {box({0, 0, -0.08F}, {0.23F, 0.08F, 0.14F})}));
    return model;
}

Model bin() {
    const Eigen::AngleAxisf upsideDown(static_cast<float>(radians(180)), Vector3f(1, 0, 0));
    return {{painted(0x2e8b62, {{unitCylinder(12, 0.82F), placed({0, 0.45F, 0}, {0.58F, 0.9F, 0.58F}, upsideDown)}}),
             painted(0x24343a, {column({0, 0.95F, 0}, {0.62F, 0.1F, 0.62F}, 0.8F, 12)})}};
}

Model sign() {
    const Part plate = {unitCylinder(8), placed({0, 2.1F, 0}, {0.8F, 0.08F, 0.8F}, quarterTurn({1, 0, 0}))};
    return {{painted(0xc9302c, {plate}), painted(0x8d949c, {column({0, 0.87F, 0}, {0.07F, 1.74F, 0.07F}, 1, 6)}),
             painted(0xffffff, {box({0, 2.1F, 0}, {0.52F, 0.13F, 0.1F})})}};
}

constexpr float hologramGlow = 0.6F;

Model panel(std::uint32_t color, float width, float height) {
    return {{painted(color, {box({0, 0, 0}, {width, height, 0.03F})}, hologramGlow)}};
}

Model arrow() {
    const Part head = {prism({{0.05F, -0.35F}, {0.5F, 0}, {0.05F, 0.35F}}), placed({0, 0, 0}, {1, 1, 0.1F})};
    return {{painted(0x19c6e6, {head, box({-0.225F, 0, 0}, {0.55F, 0.3F, 0.1F})}, hologramGlow)}};
}

Model balloon() {
    return {{painted(0xe86bb0,
                     {ball({0, 0.04F, 0}, {0.6F, 0.68F, 0.6F}, 16), column({0, -0.335F, 0}, {0.1F, 0.09F, 0.1F}, 0.3F)},
                     hologramGlow)}};
}

struct Shape {
    explicit Shape(Model made) : bounds(made.bounds()), model(std::make_shared<const Model>(std::move(made))) {}
    Eigen::AlignedBox3f bounds;
    std::shared_ptr<const Model> model;
};

const Shape& builtIn(ObjectShape shape) {
    // The cube stands in for an imported shape that has no file yet.
    static const std::array shapes = {Shape(car()),
                                      Shape(figure(0xf0a22e, 0)),
                                      Shape(bin()),
                                      Shape(sign()),
                                      Shape({{painted(0x9aa3ad, {box({0, 0.5F, 0}, {1, 1, 1})})}}),
                                      Shape(cyclist()),
                                      Shape(van()),
                                      Shape(lorry())};
    return shapes.at(static_cast<std::size_t>(shape));
}

const Shape& builtIn(HologramShape shape) {
    static const std::array shapes = {Shape(panel(0xffc93c, 1.2F, 0.8F)), Shape(arrow()),
                                      Shape(panel(0x8f7bf0, 0.8F, 0.4F)), Shape(balloon())};
    return shapes.at(static_cast<std::size_t>(shape));
}

bool isImported(const RealObject& object) {
    return object.shape == ObjectShape::Imported && object.imported;
}

}  // namespace

const std::shared_ptr<const Model>& modelOf(const RealObject& object) {
    static const auto nothing = std::make_shared<const Model>();
    if (!object.isPresent()) return nothing;
    return isImported(object) ? object.imported : builtIn(object.shape).model;
}

std::shared_ptr<const Model> modelOf(const Hologram& hologram) {
    const Shape& shape = builtIn(hologram.shape);
    return hologram.outlined ? outlinedPanel(hologram.text, shape.bounds.sizes().head<2>()).model : shape.model;
}

const std::shared_ptr<const Model>& modelOf(const User& /*user*/) {
    static const Shape shape(wearer());
    return shape.model;
}

Vector3f userColor(std::size_t index) {
    // Okabe and Ito's palette.
    constexpr std::array<std::uint32_t, 7> colors = {0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7,
                                                     0xf0e442, 0x0072b2, 0xd55e00};
    return rgb(colors[index % colors.size()]);
}

const Eigen::AlignedBox3f& boundsOf(HologramShape shape) {
    return builtIn(shape).bounds;
}

Eigen::AlignedBox3f boundsOf(const RealObject& object) {
    return isImported(object) ? object.imported->bounds() : builtIn(object.shape).bounds;
}

Eigen::Affine3d worldFromModel(const RealObject& object) {
    // The bounds of an imported model are costly.
    if (object.size.isZero()) return object.pose().worldFromLocal() * Eigen::Scaling(object.scale);
    return object.pose().worldFromLocal() * Eigen::Scaling(stretchOf(object, boundsOf(object)));
}

Eigen::Vector3d stretchOf(const RealObject& object, const Eigen::AlignedBox3f& bounds) {
    const Eigen::Array3d own = bounds.sizes().cast<double>();
    return object.scale * (object.size.array() > 0 && own > 0).select(object.size.array() / own, 1);
}

std::vector<LeaderLine> leaderLines(const Scene& scene) {
    constexpr double thickness = 0.015;
    static const Shape rod({{painted(0xffffff, {box({0, 0, -0.5F}, {1, 1, 1})}, 1)}});
    const Anchors anchors(scene);
    std::vector<LeaderLine> lines;
    for (const Hologram& label : scene.holograms) {
        const RealObject* object = anchors.objectOf(label);
        if (object == nullptr || !object->isPresent()) continue;
        const auto nearestIn = [](const Eigen::AlignedBox3d& box, const Eigen::Vector3d& point) -> Eigen::Vector3d {
            return point.cwiseMax(box.min()).cwiseMin(box.max());
        };
        const Eigen::AlignedBox3d target = worldBounds(*object);
        const Eigen::Vector3d end(target.center().x(), target.max().y(), target.center().z());
        const Eigen::Affine3d placement = worldFromModel(label);
        const Eigen::Vector3d start = placement * nearestIn(boundsOf(label).cast<double>(), placement.inverse() * end);
        const Eigen::Vector3d way = end - start;
        if (way.norm() < thickness) continue;
        const double width = thickness * label.scale;
        lines.push_back({&label, rod.model,
                         Eigen::Translation3d(start) * toOrientation(facing(way)) *
                             Eigen::Scaling(Eigen::Vector3d(width, width, way.norm()))});
    }
    return lines;
}

Eigen::Affine3d worldFromModel(const Hologram& hologram) {
    return hologram.pose().worldFromLocal() * Eigen::Scaling(hologram.scale);
}

Eigen::Affine3d worldFromModel(const User& user) {
    return figurePoseAt(user, 0).worldFromLocal();
}

Pose figurePoseAt(const User& user, double seconds) {
    const Waypoint now = waypointAt(user, seconds);
    return {now.position, toOrientation({now.angles.yaw, 0, 0})};
}

Eigen::AlignedBox3f boundsOf(const User& user) {
    static const Eigen::AlignedBox3f bounds = modelOf(user)->bounds();
    return bounds;
}

Eigen::AlignedBox3d worldBounds(const Scene& scene) {
    Eigen::AlignedBox3d box;
    scene.forEach([&](const auto& entity) { box.extend(worldBounds(entity)); });
    return box;
}

}  // namespace sightline
