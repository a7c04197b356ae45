#include "scene/model/shapes.h"

#include "scene/geometry/primitives.h"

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

Model car() {
    std::vector<Part> wheels;
    std::vector<Part> lamps;
    for (const float side : {-1.0F, 1.0F}) {
        for (const float z : {-1.3F, 1.3F}) {
            wheels.push_back(
                {unitCylinder(10), placed({0.8F * side, 0.33F, z}, {0.66F, 0.24F, 0.66F}, quarterTurn({0, 0, 1}))});
        }
        lamps.push_back(box({0.6F * side, 0.62F, -2.09F}, {0.36F, 0.14F, 0.06F}));
    }
    const Part body =
        profile({{-2.1F, 0.28F}, {2.1F, 0.28F}, {2.1F, 0.74F}, {1, 0.92F}, {-2, 0.92F}, {-2.1F, 0.8F}}, 1.76F);
    const Part cabin = profile({{-1.65F, 0.92F}, {1, 0.92F}, {0.35F, 1.4F}, {-1.15F, 1.4F}}, 1.56F);
    return {{painted(0x2f6fb5, {body, box({0, 1.42F, 0.4F}, {1.58F, 0.05F, 1.54F})}), painted(0x263340, {cabin}),
             painted(0x1d1f22, wheels), painted(0xfff3c4, lamps, 1)}};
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
    // The last stands in for an imported shape that has no file yet.
    static const std::array shapes = {Shape(car()), Shape(figure(0xf0a22e, 0)), Shape(bin()), Shape(sign()),
                                      Shape({{painted(0x9aa3ad, {box({0, 0.5F, 0}, {1, 1, 1})})}})};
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
    return isImported(object) ? object.imported : builtIn(object.shape).model;
}

const std::shared_ptr<const Model>& modelOf(const Hologram& hologram) {
    return builtIn(hologram.shape).model;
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
    return object.pose().worldFromLocal() * Eigen::Scaling(object.scale);
}

Eigen::Affine3d worldFromModel(const Hologram& hologram) {
    return hologram.pose().worldFromLocal() * Eigen::Scaling(hologram.scale);
}

Eigen::Affine3d worldFromModel(const User& user) {
    return Pose{user.position, toOrientation({user.angles.yaw, 0, 0})}.worldFromLocal();
}

Eigen::AlignedBox3f boundsOf(const User& user) {
    return modelOf(user)->bounds();
}

Eigen::AlignedBox3d worldBounds(const Scene& scene) {
    Eigen::AlignedBox3d box;
    scene.forEach([&](const auto& entity) { box.extend(worldBounds(entity)); });
    return box;
}

}  // namespace sightline
