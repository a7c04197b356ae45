#include "app/feature.h"

namespace sightline {

Feature outputSecurityFeature() {
    return {};
}

}  // namespace sightline
