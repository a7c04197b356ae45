#pragma once

#include "privacy/motion/trajectory.h"

namespace sightline {

/// Until a device is tracked, engines log it at the rig's origin. This takes the poses from two devices that are
/// perfectly level at the very same point, and from a hand that is so at the world's origin.
void dropPlaceholders(Sample& sample);

}  // namespace sightline
