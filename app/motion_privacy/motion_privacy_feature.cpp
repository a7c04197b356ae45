#include "app/feature.h"
#include "app/motion_privacy/motion_commands.h"
#include "widgets/privacy/privacy_workspace.h"

namespace sightline {

Feature motionPrivacyFeature() {
    return {
        {{"inspect", "Describe a recording, or each one in a folder", runInspect},
         {"audit", "Try every attacker on raw and on defended recordings", runAudit, true},
         {"release", "Write a dataset that is fit to publish, with pseudonyms and an audit", runRelease},
         {"disturb", "Disturb the poses of recordings, or of a live stream, row for row", runDisturb},
         {"attack", "Measure how often people are recognised from their recordings", runAttack},
         {"infer-height", "Measure how well heights are told from recordings", runInferHeight},
         {"calibrate", "Measure a population's typical posture for mask", runCalibrate},
         {"synthesize", "Write recordings of made-up people", runSynthesize},
         {"reproduce-privacy", "Repeat the privacy paper's re-identification experiments", runReproducePrivacy, true}},
        {{"privacy", "Privacy", [](Document&) { return new PrivacyWorkspace; }}}};
}

}  // namespace sightline
