#include "app/feature.h"

namespace sightline {

Feature motionPrivacyFeature() {
    return {};
}

}  // namespace sightline
