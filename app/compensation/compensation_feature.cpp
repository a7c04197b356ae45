#include "app/compensation/compensation_commands.h"
#include "app/feature.h"

namespace sightline {

Feature compensationFeature() {
    return {
        {{"compensate", "Redraw one RGB-D picture for another camera", runCompensate},
         {"replay", "Play a recording through the disturber and the compensator, and score or export it", runReplay}},
        {}};
}

}  // namespace sightline
