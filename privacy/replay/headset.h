#pragma once

#include <string>
#include <vector>

namespace sightline {

/// How far the left eye's view reaches from its axis, as tangents. The right eye's is its mirror image.
struct EyeExtent {
    double outer = 1;
    double inner = 1;
    double up = 1;
    double down = 1;

    [[nodiscard]] double width() const { return outer + inner; }
    [[nodiscard]] double height() const { return up + down; }
};

/// The distance between the eyes that every app is told, in metres. The true one would help to name the person.
constexpr double standardEyeDistance = 0.063;

/// The Scene workspace's headsets as a command line writes them, such as "quest-3".
std::vector<std::string> headsetNames();

/// Throws an InputError for any other name.
EyeExtent eyeExtentOf(const std::string& headset);

}  // namespace sightline
