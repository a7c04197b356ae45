#pragma once

#include <span>

#include "scene/render/tile.h"

namespace sightline {

/// Where the rays of a camera meet one face. Each quantity is linear in the pixel: a · x + b · y + c.
struct ProjectedFace {
    /// Four edges, positive on the inside. The first two are u and v times nearness; a triangle repeats its third.
    Eigen::Array4f a, b, c;
    /// a, b and c of nearness.
    Eigen::Vector3f nearness;
    float planeDistance = 0;
    int index = 0;
    cv::Rect window;
};

/// Leaves `window` empty. The face's plane must not pass through the eye.
ProjectedFace projectFace(const BakedWorld& world, int index, const PartView& view);

/// The faces that each row of tiles may show. All rays start at one point, so a tile with a short list can test it
/// directly, which takes a fraction of the time of a walk down Embree's tree and finds the same hits.
class FaceBins {
public:
    FaceBins(const BakedWorld& world, const std::vector<PartView>& views, cv::Size picture);

    struct Entry {
        const ProjectedFace* face;
        /// The most that the face's nearness can be in the tile.
        float nearest;
    };
    using Lists = std::vector<std::vector<Entry>>;

    /// A list for each tile of a row, without the faces that one other face hides there.
    void listRow(int row, Lists& tiles) const;

private:
    int columns_;
    std::vector<std::vector<ProjectedFace>> batches_;
    std::vector<std::vector<const ProjectedFace*>> rows_;
};

}  // namespace sightline
