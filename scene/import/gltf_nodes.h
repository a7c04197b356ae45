#pragma once

#include <Eigen/Geometry>

#include "scene/import/gltf_file.h"

namespace sightline {

struct GltfNodes {
    /// For every node of the file.
    std::vector<Eigen::Affine3d> modelFromNode;
    /// Those of the default scene that have a mesh, parents first.
    std::vector<std::size_t> shown;
};

/// Refuses nodes that are no tree, or are nested more than 1,000 deep.
GltfNodes placeNodes(GltfFile& file);

/// Where a node's mesh stands in the node: once, or as EXT_mesh_gpu_instancing says.
std::vector<Eigen::Affine3d> instancesOf(GltfFile& file, const JsonNode& node);

}  // namespace sightline
