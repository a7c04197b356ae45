#include "privacy/disturb/disturb_settings.h"

#include <fmt/format.h>

#include <QRegularExpression>

#include "core/base/error.h"
#include "core/files/json.h"
#include "core/settings/settings.h"
#include "privacy/disturb/mechanism.h"
#include "privacy/plugins/own_defence.h"

namespace sightline {

SettingList DisturbSettings::describe() {
    return {
        Setting("mechanism", &mechanism, "Mechanism", "How poses are disturbed.").suggesting(defenceNames()),
        Setting("strength", &strength, "Strength", "mask: how coarse the goals are, and how large the decoy is.")
            .between(0.1, 4),
        Setting("epsilon", &epsilon, "Epsilon",
                "Smaller is more private. ar: per sample and axis, 12 if not given. metaguard: per attribute and "
                "recording, its medium level if not given.")
            .between(0.001, 1e6),
        Setting("weight", &weight, "Weight w", "ar: the true pose's share beside the estimate.").between(0.01, 1),
        Setting("sigma", &sigma, "Sigma", "gaussian: the noise on each axis of a position.")
            .in("m")
            .between(0.001, 100),
        Setting("orientations", &orientations, "Orientations too", "ar, gaussian: disturb orientations as well."),
        Setting("floor", &floor, "Floor",
                "The floor's height in the recording. If not given, a whole number is assumed.")
            .in("m")
            .between(-1e4, 1e4),
        Setting("floors", &floors, "Floors by scene", "For a folder of several scenes, as in City=25,Office=1.")
            .advanced(),
        Setting("sensitivity", &sensitivity, "Sensitivity",
                "ar: the difference on one axis that epsilon is stated for.")
            .in("m")
            .between(0.001, 100)
            .advanced(),
        Setting("turn_sensitivity", &turnSensitivityDeg, "Turn sensitivity", "ar: the same for yaw, pitch and roll.")
            .in("°")
            .between(0.1, 360)
            .advanced(),
        Setting("turn_sigma", &turnSigmaDeg, "Turn sigma", "gaussian: the noise about each axis.")
            .in("°")
            .between(0.01, 180)
            .advanced(),
        Setting("calibration", &calibration, "Calibration",
                "mask: a population's typical posture, from sightline calibrate.")
            .advanced(),
        Setting("keep_gaps", &keepGaps, "Keep gaps",
                "mask: leave untracked devices untracked. Gaps in tracking help to recognise people.")
            .advanced(),
        Setting("seed", &seed, "Seed",
                "Makes the noise repeatable, for experiments. If not given, the system seeds it.")
            .advanced()};
}

SettingList DisturbSettings::describeRelevant() {
    const MechanismKind& kind = mechanismNamed(mechanism);
    std::vector<std::string> keys{"mechanism"};
    std::ranges::copy(kind.settingKeys, std::back_inserter(keys));
    if (kind.followsBody) keys.insert(keys.end(), {"floor", "floors"});
    keys.emplace_back("seed");
    return only(describe(), keys);
}

DisturbSettings DisturbSettings::forRecording(const std::string& recordingName) const {
    DisturbSettings settings = *this;
    for (const std::string& item : floors) {
        const QStringList parts = QString::fromStdString(item).split('=');
        bool isNumber = false;
        const double height = parts.back().toDouble(&isNumber);
        if (parts.size() != 2 || !isNumber || !(std::abs(height) <= 1e4)) {
            throw InputError(
                fmt::format("--floors: expected a scene and its floor such as City=25, found \"{}\"", item));
        }
        const QRegularExpression word("(^|[/_ -])" + QRegularExpression::escape(parts[0].trimmed()) + "($|[/_ -])",
                                      QRegularExpression::CaseInsensitiveOption);
        if (QString::fromStdString(recordingName).contains(word)) settings.floor = height;
    }
    return settings;
}

DisturbSettings withLevel(DisturbSettings settings, double level) {
    only(settings.describe(), {mechanismNamed(settings.mechanism).settingKeys.front()})[0].setValue(level);
    return settings;
}

}  // namespace sightline
