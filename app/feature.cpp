#include "app/feature.h"

namespace sightline {

Feature allFeatures() {
    Feature all;
    for (const Feature& each : {sceneFeature(), outputSecurityFeature(), motionPrivacyFeature(), compensationFeature(),
                                studyFeature(), methodsFeature()}) {
        all.commands.insert(all.commands.end(), each.commands.begin(), each.commands.end());
        all.workspaces.insert(all.workspaces.end(), each.workspaces.begin(), each.workspaces.end());
    }
    return all;
}

}  // namespace sightline
