#include "privacy/replay/view_picture.h"

#include <opencv2/imgproc.hpp>

#include "scene/render/lettering.h"

namespace sightline {
namespace {

const cv::Scalar opaqueBlack(0, 0, 0, 255);

void markHand(cv::Mat4b& picture, const Camera& eye, const Pose& hand) {
    constexpr double ringRadius = 0.035;
    constexpr double rayLength = 0.25;
    constexpr double nearest = 0.05;
    constexpr int fractionBits = 4;
    const auto onScreen = [&](const Eigen::Vector3d& at) {
        return at.z() > nearest && at.head<2>().cwiseAbs().maxCoeff() < 4 * std::max(eye.width, eye.height);
    };
    const auto fixed = [](double pixels) { return cvRound(pixels * (1 << fractionBits)); };
    const Eigen::Vector3d grip = eye.project(hand.position);
    const Eigen::Vector3d tip = eye.project(hand.position + rayLength * hand.forward());
    if (!onScreen(grip)) return;
    const cv::Point centre(fixed(grip.x()), fixed(grip.y()));
    const int thickness = std::max(1, picture.cols / 320);
    // A dark edge keeps the mark visible on any colour.
    for (const bool edge : {true, false}) {
        const cv::Scalar ink = edge ? opaqueBlack : cv::Scalar(60, 255, 170, 255);
        const int width = thickness + (edge ? 2 : 0);
        cv::circle(picture, centre, fixed(ringRadius * eye.fx / grip.z()), ink, width, cv::LINE_AA, fractionBits);
        if (onScreen(tip))
            cv::line(picture, centre, {fixed(tip.x()), fixed(tip.y())}, ink, width, cv::LINE_AA, fractionBits);
    }
}

/// Above the eye's axis, so that both eyes see it at one place.
void drawLabel(cv::Mat4b& picture, const Camera& eye, const std::string& text) {
    const int size = std::max(10, picture.cols / 32);
    const cv::Mat1b cover = lettering(text, size, picture.cols);
    const cv::Rect plate(cvFloor(eye.cx) - cover.cols / 2 - size / 2, size / 2, cover.cols + size,
                         cover.rows + size / 4);
    cv::Mat4b area = picture(plate & cv::Rect({}, picture.size()));
    area = cv::Vec4b(20, 26, 34, 255);
    stamp(area, cover, cv::Vec3b::all(255));
}

cv::Mat4b eyePicture(const ReplayFrame& frame, std::size_t index, ReplayView view, const ViewStyle& style) {
    const EyeFrame& eye = frame.eyes[index];
    cv::Mat4b picture = withOverlay(eye, view, style.overlay);
    if (style.markHands || style.labelled) picture = picture.clone();
    for (const std::optional<HandPoses>& hand : frame.hands) {
        if (style.markHands && hand) markHand(picture, eye.original.camera, hand->truth);
    }
    if (style.labelled) drawLabel(picture, eye.original.camera, titleOf(view));
    return picture;
}

cv::Mat4b centredOnAxis(const cv::Mat4b& picture, const Camera& eye) {
    const int excess = cvRound(2 * eye.cx) - (eye.width - 1);
    cv::Mat4b canvas;
    cv::copyMakeBorder(picture, canvas, 0, 0, std::max(0, -excess), std::max(0, excess),
                       cv::BORDER_CONSTANT | cv::BORDER_ISOLATED, opaqueBlack);
    return canvas;
}

cv::Mat4b onHalfSphere(const cv::Mat4b& picture, const Camera& eye) {
    constexpr int longestSide = 4096;
    const int side = std::min(longestSide, 2 * cvRound(std::numbers::pi / 2 * eye.fx));
    const Eigen::ArrayXd angle = (Eigen::ArrayXd::LinSpaced(side, 0.5, side - 0.5) / side - 0.5) * std::numbers::pi;
    const Eigen::ArrayXd tangent = angle.tan();
    const Eigen::ArrayXd secant = angle.cos().inverse();
    cv::Mat2f places(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            places(y, x) = cv::Vec2d(std::clamp(eye.cx + eye.fx * tangent[x], -2.0, eye.width + 1.0),
                                     std::clamp(eye.cy + eye.fy * tangent[y] * secant[x], -2.0, eye.height + 1.0));
        }
    }
    cv::Mat4b sphere;
    cv::remap(picture, sphere, places, {}, cv::INTER_LINEAR, cv::BORDER_CONSTANT, opaqueBlack);
    return sphere;
}

/// The left eye's brightness goes into red, which spares red things from showing in one eye alone.
cv::Mat4b anaglyphOf(const cv::Mat4b& left, cv::Mat4b right) {
    cv::Mat1b brightness;
    cv::cvtColor(left, brightness, cv::COLOR_RGBA2GRAY);
    cv::insertChannel(brightness, right, 0);
    return right;
}

}  // namespace

std::string titleOf(ReplayView view) {
    return std::array{"Original", "Disturbed", "Compensated"}.at(static_cast<std::size_t>(view));
}

cv::Mat4b viewPicture(const ReplayFrame& frame, ReplayView view, const ViewStyle& style) {
    if (frame.eyes.size() == 1 || style.eyes == EyeLayout::Left) return eyePicture(frame, 0, view, style);
    if (style.eyes == EyeLayout::Right) return eyePicture(frame, 1, view, style);
    const auto canvas = [&](std::size_t eye) {
        const auto spread = style.eyes == EyeLayout::Vr180 ? onHalfSphere : centredOnAxis;
        return spread(eyePicture(frame, eye, view, style), frame.eyes[eye].original.camera);
    };
    if (style.eyes == EyeLayout::Anaglyph) return anaglyphOf(canvas(0), canvas(1));
    cv::Mat4b both;
    cv::hconcat(canvas(0), canvas(1), both);
    return both;
}

}  // namespace sightline
