#include "privacy/sweep/sweep_settings.h"

#include "privacy/disturb/mechanism.h"
#include "privacy/plugins/own_defence.h"
#include "scene/world/world.h"

namespace sightline {
namespace {

std::vector<std::string> allMechanismNames() {
    std::vector<std::string> names;
    for (const MechanismKind& kind : mechanisms()) names.push_back(kind.name);
    return names;
}

}  // namespace

SweepSettings::SweepSettings() : mechanisms(allMechanismNames()), worlds(builtInWorldNames()) {
    attack.attacker = strongestAttacker;
}

SettingList SweepSettings::describe() {
    return SettingList{
               Setting("dir", &recordings, "Recordings",
                       "A folder of recordings. Without one, synthetic people are used.")
                   .positional()
                   .folder(),
               Setting("out", &out, "Results",
                       "The folder for the table and figures. A sweep that was stopped resumes from it.")
                   .folder(),
               Setting("mechanisms", &mechanisms, "Mechanisms", "The disturbers to compare, which may be your own.")
                   .suggesting(defenceNames()),
               Setting("levels", &levels, "Levels",
                       "The strengths, epsilons or sigmas to try. If not given, each mechanism has its own."),
               Setting("worlds", &worlds, "Worlds", "Built-in worlds or model files."),
               Setting("rendered_fovs", &renderedFovsDeg, "Rendered views",
                       "Vertical fields of view to try besides the automatic margin.")
                   .in("°")} +
           describeShared();
}

SettingList SweepSettings::describeShared() {
    SettingList rare =
        only(replay.describe(), {"fov", "same_resolution", "pixel_budget", "hands", "movers", "eye_distance",
                                 "app_every", "app_delay", "earlier_frames", "floor", "weight", "orientations",
                                 "calibration", "world_scale", "world_origin", "seed"}) +
        only(attack.describe(), {"trees", "depth"}) + reading.describe();
    for (Setting& setting : rare) setting.isAdvanced = true;
    SettingList usual = only(attack.describe(), {"attacker"}) + only(replay.describe(), {"headset", "size", "floors"});
    usual.front().choices.insert(usual.front().choices.begin(), strongestAttacker);
    usual.front().help = "The audit's strongest, on whole recordings, or one attacker on single seconds.";
    for (Setting& setting : usual) setting.isAdvanced = false;
    return usual +
           SettingList{
               Setting("seeds", &seeds, "Seeds", "Each defence is tried with this many, and the results are averaged.")
                   .between(1, 100),
               Setting("recordings_per_world", &recordingsPerWorld, "Replayed",
                       "Recordings replayed in each world. The attacker gets all of them.")
                   .between(1, 10'000),
               Setting("frames", &frames, "Frames", "Scored in each replay, in pairs spread over the recording.")
                   .between(1, 100'000)} +
           rare;
}

}  // namespace sightline
