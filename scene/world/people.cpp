#include "scene/world/people.h"

#include "core/arithmetic/pose.h"

namespace sightline {
namespace {

/// A person faces +X. `walked` is in metres.
Eigen::Isometry3f placeOnRoute(const Route& route, double walked) {
    const double straight = (route.to - route.from).norm();
    const double half = straight + std::numbers::pi * route.radius;
    const double halves = walked / half + 2 * route.start;
    const double along = (halves - std::floor(halves)) * half;
    const bool back = std::fmod(std::floor(halves), 2) != 0;
    const Eigen::Vector2d start = back ? route.to : route.from;
    const double heading = std::atan2(route.from.y() - route.to.y(), route.to.x() - route.from.x());
    const auto turn = [](double angle) { return Eigen::AngleAxisd(angle, Eigen::Vector3d::UnitY()); };
    return (Eigen::Translation3d(start.x(), 0, start.y()) * turn(heading + (back ? std::numbers::pi : 0)) *
            Eigen::Translation3d(std::min(along, straight), 0, 0) *
            turn(std::max(0.0, along - straight) / route.radius) * Eigen::Translation3d(0, 0, route.radius))
        .cast<float>();
}

void buildTrunk(Props& props, const Finish& coat, const Finish& skin) {
    props.blob(coat, {0, 1.17, 0}, {0.13, 0.36, 0.2}, 0, 10);
    props.blob(coat, {0, 1.38, 0}, {0.1, 0.1, 0.23}, 0, 8);
    props.rod(skin, {0, 1.45, 0}, {0.01, 1.58, 0}, 0.045);
    props.blob(skin, {0.015, 1.63, 0}, {0.1, 0.12, 0.085}, 0, 10);
    props.blob(props.paint.tinted(0x3a2a20), {-0.01, 1.665, 0}, {0.105, 0.1, 0.092}, 0, 10);
}

void buildController(Builder& builder, const Finish& shell) {
    const Finish dark = shell.tinted(0x2a2d33);
    builder.tube(shell, {{0, -0.045, 0.055}, {0, -0.015, 0.015}, {0, 0.005, -0.02}}, 0.016, 0.021, 10);
    builder.blob(shell, {0, -0.045, 0.055}, {0.016, 0.016, 0.016}, 0, 8);
    builder.blob(shell, {0, 0.005, -0.03}, {0.033, 0.016, 0.036}, 0, 12);
    builder.blob(dark, {0, 0.013, -0.03}, {0.029, 0.01, 0.032}, 0, 12);
    builder.blob(shell, {-0.01, 0.028, -0.036}, {0.008, 0.005, 0.008}, 0, 6);
    builder.blob(dark, {0, -0.015, -0.04}, {0.009, 0.013, 0.012}, 0, 6);
}

}  // namespace

void addWalkers(World& world, Props& props, const std::vector<Route>& routes) {
    constexpr std::array<std::uint32_t, 4> coats{0xc8503c, 0x3a78b0, 0xe6a52e, 0x2f8a7b};
    constexpr std::array<std::uint32_t, 3> skins{0xc99a76, 0x8a5a3c, 0xe8bc9c};
    constexpr double stride = 1.3;  // metres for two steps
    for (std::size_t person = 0; person < routes.size(); ++person) {
        const Route& route = routes[person];
        const double speed = 1 + 0.1 * (person % 3);
        const Finish coat{props.stone.texture, coats[person % coats.size()], 0.4};
        const Finish skin = props.paint.tinted(skins[person % skins.size()]);
        const auto addLimb = [&](const Eigen::Vector3f& joint, double swingDeg) {
            world.movers.push_back({props.take(), [=](double seconds) -> Eigen::Isometry3f {
                                        const double swing =
                                            swingDeg * std::sin(radians(360) * speed * seconds / stride);
                                        return placeOnRoute(route, speed * seconds) * Eigen::Translation3f(joint) *
                                               Eigen::AngleAxisf(radians(swing), Eigen::Vector3f::UnitZ());
                                    }});
        };
        buildTrunk(props, coat, skin);
        addLimb({0, 0, 0}, 0);
        for (const float side : {-1.0F, 1.0F}) {
            props.tube(coat.tinted(0x343d4d), {{0, 0.05, 0}, {0.015, -0.45, 0}, {-0.01, -0.88, 0}}, 0.085, 0.045, 7);
            props.blob(props.iron, {0.05, -0.9, 0}, {0.13, 0.045, 0.05}, 0, 6);
            addLimb({0, 0.94F, 0.085F * side}, 20 * side);
            props.tube(coat, {{0, 0, 0}, {-0.02, -0.28, 0.03 * side}, {0.04, -0.54, 0.03 * side}}, 0.052, 0.035);
            props.blob(skin, {0.05, -0.59, 0.03 * side}, {0.035, 0.06, 0.025}, 0, 6);
            addLimb({0, 1.41F, 0.2F * side}, -18 * side);
        }
    }
}

std::vector<Model> controllerModels() {
    Builder builder(0);
    const Finish shell{texture::mottled(0.07), 0xe4e4e0, 0.3};
    buildController(builder, shell);
    std::vector<Model> models{builder.take()};
    buildController(builder, shell);
    builder.rod({texture::woodGrain(), 0xc08d58, 0.3}, {0, 0.005, -0.05}, {0, 0.02, -0.14}, 0.011, 8);
    builder.blob({texture::mottled(0.2), 0xc8372d, 0.2}, {0, 0.03, -0.2}, {0.007, 0.075, 0.08}, 0, 16);
    models.push_back(builder.take());
    return models;
}

}  // namespace sightline
