#include "widgets/replay/path_view.h"

#include "widgets/common/theme.h"
#include "widgets/replay/replay_views.h"

namespace sightline {
namespace {

struct HeadTrace {
    Pose HeadPoses::*pose;
    ReplayView view;
    const char* name;
};

/// The true one is drawn last, on top.
constexpr std::array<HeadTrace, 2> headTraces{
    {{&HeadPoses::released, ReplayView::Disturbed, "Disturbed"}, {&HeadPoses::truth, ReplayView::Original, "True"}}};

/// At most `count` points from one time to another.
DrawnLine pathBetween(const HeadPaths& paths, const HeadTrace& trace, double from, double to, int count) {
    DrawnLine line{{}, seriesColor(colorOf(trace.view), false)};
    for (int i = 0; i < count; ++i)
        line.points.push_back((paths.at(std::lerp(from, to, i / (count - 1.0))).*trace.pose).position);
    return line;
}

}  // namespace

PathView::PathView() {
    setObjectName("paths");
    setToolTip("Drag to orbit; the wheel zooms. The floor's squares are 1 m.");
}

void PathView::setReplay(const Replay& replay) {
    paths_ = replay.paths();
    displayed_ = replay.displayed().front();
    backdrop_.clear();
    constexpr double half = 2;
    const QColor grid(128, 140, 156, 150);
    for (int line = -2; line <= 2; ++line) {
        backdrop_.push_back({{{1.0 * line, 0, -half}, {1.0 * line, 0, half}}, grid, 1});
        backdrop_.push_back({{{-half, 0, 1.0 * line}, {half, 0, 1.0 * line}}, grid, 1});
    }
    for (const HeadTrace& trace : headTraces) {
        DrawnLine& line = backdrop_.emplace_back(pathBetween(*paths_, trace, 0, paths_->rows.back().time, 400));
        line.width = 1;
        line.color.setAlpha(150);
    }
    Eigen::AlignedBox3d box(Eigen::Vector3d(0, 1, 0));
    for (const Eigen::Vector3d& point : backdrop_.back().points) box.extend(point);
    // A change of settings leaves the camera where the user put it.
    if (!box.isApprox(std::exchange(framed_, box))) frame(box);
}

void PathView::setTime(double seconds) {
    constexpr double trailSeconds = 1.5;
    Drawing shown{{}, backdrop_, {}};
    for (const HeadTrace& trace : headTraces) {
        const DrawnLine trail = pathBetween(*paths_, trace, seconds - trailSeconds, seconds, 30);
        Camera camera = displayed_;
        camera.pose = paths_->at(seconds).*trace.pose;
        shown.lines.push_back(trail);
        std::ranges::copy(frustumLines(camera, 0.35, trail.color), std::back_inserter(shown.lines));
        const Eigen::Vector3d& head = camera.pose.position;
        const bool isTrue = trace.view == ReplayView::Original;
        if (isTrue) shown.lines.push_back({{head, {head.x(), 0, head.z()}}, trail.color, 1, true});
        shown.labels.push_back(
            {head + Eigen::Vector3d(0, isTrue ? 0.3 : -0.8, 0), trace.name, trail.color.darker(120)});
    }
    setDrawing(std::move(shown));
}

}  // namespace sightline
