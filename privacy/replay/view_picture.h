#pragma once

#include "privacy/replay/overlays.h"

namespace sightline {

/// How a headset's two eyes make one picture.
/// - Both: left beside right, each on a canvas whose middle column is straight ahead, so far things have no disparity.
/// - Anaglyph: those two over each other, for red and cyan glasses.
/// - Vr180: left beside right, each as half an equirectangular sphere, which a headset's player shows at true size.
enum class EyeLayout { Left, Right, Both, Anaglyph, Vr180 };

struct ViewStyle {
    Overlay overlay = Overlay::None;
    /// It does not matter to a replay with one eye.
    EyeLayout eyes = EyeLayout::Both;
    /// Rings show where the controllers really are and point.
    bool markHands = false;
    /// The view's name stands at the top.
    bool labelled = false;

    bool operator==(const ViewStyle&) const = default;
};

/// One view of a frame as the studio shows and exports it.
cv::Mat4b viewPicture(const ReplayFrame& frame, ReplayView view, const ViewStyle& style);

/// Such as "Original".
std::string titleOf(ReplayView view);

}  // namespace sightline
