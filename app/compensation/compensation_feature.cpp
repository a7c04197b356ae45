#include "app/feature.h"

namespace sightline {

Feature compensationFeature() {
    return {};
}

}  // namespace sightline
