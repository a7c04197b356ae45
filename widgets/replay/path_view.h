#pragma once

#include "privacy/replay/replay.h"
#include "widgets/viewport/viewport.h"

namespace sightline {

/// The head's true and disturbed paths over the floor, with both cameras as they are now.
class PathView : public Viewport {
public:
    PathView();

    void setReplay(const Replay& replay);
    void setTime(double seconds);

private:
    std::shared_ptr<const HeadPaths> paths_;
    Camera displayed_;
    /// The floor and the whole of both paths.
    std::vector<DrawnLine> backdrop_;
    Eigen::AlignedBox3d framed_;
};

}  // namespace sightline
