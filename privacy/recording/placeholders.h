#pragma once

#include "privacy/motion/trajectory.h"

// While a device is not tracked, engines park it at the rig's origin, perfectly level as no real hand or head ever is.
namespace sightline {

/// What one row shows: two level devices at the very same point, and a level hand at the world's origin or a metre
/// below the head.
void dropPlaceholders(Sample& sample);

/// Also what only the whole recording shows, for a device that tilts at other times: a level hand that lies still, and
/// a level head far below its usual height.
void dropPlaceholders(Trajectory& trajectory);

}  // namespace sightline
