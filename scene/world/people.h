#pragma once

#include "scene/world/props.h"
#include "scene/world/world.h"

namespace sightline {

/// A loop on the floor: along one side of the line between two points, round its end, and back along the other.
struct Route {
    Eigen::Vector2d from;
    Eigen::Vector2d to;
    /// Of the turns. With `from` at `to`, the loop is a circle.
    double radius = 0.12;
    /// The share of the loop that has been walked at time 0.
    double start = 0;
};

/// Adds a person who walks each route for ever. `props` must hold nothing that is still to be taken.
void addWalkers(World& world, Props& props, const std::vector<Route>& routes);

/// The left controller, and the right one with a bat. Each has its grip at the origin and points along −Z.
std::vector<Model> controllerModels();

}  // namespace sightline
