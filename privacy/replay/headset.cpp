#include "privacy/replay/headset.h"

#include <fmt/ranges.h>

#include <QString>
#include <map>

#include "core/base/error.h"
#include "scene/edit/catalogue.h"

namespace sightline {
namespace {

std::string flagNameOf(const Headset& headset) {
    return QString::fromStdString(headset.name).toLower().replace(' ', '-').toStdString();
}

struct Asymmetry {
    /// Of the angles to each side of an eye's axis.
    double innerPerOuter = 1;
    double upPerDown = 1;
};

/// A Quest 3 reports 54° outwards, 40° inwards, 44° up and 55° down. In the see-through headsets the eyes' views are
/// taken to be centred, for want of such figures.
const std::map<std::string, Asymmetry> asymmetries{{"quest-3", {40.0 / 54, 44.0 / 55}}};

}  // namespace

std::vector<std::string> headsetNames() {
    std::vector<std::string> names;
    for (const Headset& headset : headsets()) names.push_back(flagNameOf(headset));
    return names;
}

EyeExtent eyeExtentOf(const std::string& headset) {
    const auto preset = std::ranges::find(headsets(), headset, flagNameOf);
    if (preset == headsets().end()) {
        throw InputError(fmt::format("there is no headset '{}'; choose {}", headset, fmt::join(headsetNames(), ", ")));
    }
    const Asymmetry asymmetry = asymmetries.contains(headset) ? asymmetries.at(headset) : Asymmetry();
    const double outer = radians(preset->fovHorizontalDeg) / 2;
    const double down = radians(preset->fovVerticalDeg) / (1 + asymmetry.upPerDown);
    return {std::tan(outer), std::tan(outer * asymmetry.innerPerOuter), std::tan(down * asymmetry.upPerDown),
            std::tan(down)};
}

}  // namespace sightline
