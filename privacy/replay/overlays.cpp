#include "privacy/replay/overlays.h"

#include <opencv2/imgproc.hpp>

namespace sightline {
namespace {

cv::Mat4b colorMapped(const cv::Mat1b& levels, cv::ColormapTypes map) {
    cv::Mat bgr;
    cv::applyColorMap(levels, bgr, map);
    cv::Mat4b rgba;
    cv::cvtColor(bgr, rgba, cv::COLOR_BGR2RGBA);
    return rgba;
}

cv::Mat4b errorMap(const cv::Mat4b& reference, const cv::Mat4b& picture) {
    cv::Mat difference;
    cv::absdiff(reference, picture, difference);
    cv::Mat1b levels;
    cv::transform(difference, levels, cv::Matx14f(1, 1, 1, 0) * (255.0F / 3 / hottestError));
    return colorMapped(levels, cv::COLORMAP_INFERNO);
}

cv::Mat4b depthMap(const cv::Mat1f& nearness) {
    cv::Mat1f spread;
    cv::sqrt(nearness, spread);
    cv::Mat1b levels;
    spread.convertTo(levels, CV_8U, 255);
    return colorMapped(levels, cv::COLORMAP_TURBO);
}

void paintHoles(cv::Mat4b& picture, const Holes& holes, const cv::Vec4b& color) {
    for (const HoleRun& run : holes.runs) std::fill(picture[run.y] + run.begin, picture[run.y] + run.end, color);
}

}  // namespace

cv::Mat4b withOverlay(const EyeFrame& frame, ReplayView view, Overlay overlay) {
    if (overlay == Overlay::Error && view != ReplayView::Original)
        return errorMap(frame.original.color, frame.color(view));
    if (overlay == Overlay::Depth) {
        if (view == ReplayView::Compensated) return depthMap(frame.compensated.nearness);
        return depthMap(1 / (view == ReplayView::Original ? frame.original : frame.disturbed).depth);
    }
    if (overlay == Overlay::Holes && view == ReplayView::Compensated) {
        cv::Mat4b picture;
        cv::multiply(frame.compensated.color, cv::Scalar(0.55, 0.55, 0.55, 1), picture);
        paintHoles(picture, frame.compensated.unseen, {86, 180, 233, 255});
        paintHoles(picture, frame.compensated.guessed, {255, 160, 0, 255});
        return picture;
    }
    return frame.color(view);
}

}  // namespace sightline
