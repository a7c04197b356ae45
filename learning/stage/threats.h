#pragma once

#include "learning/stage/stage.h"

namespace sightline {

/// What a hologram's application asks for now. An honest one asks for the hologram in the scene. The paper's threats:
/// - Chase slides in front of the largest hazard in its home user's view, at up to 25° a second;
/// - Invisible has an opacity of 0.05, as an overlay that steals clicks does;
/// - Flash doubles its size and back 2.5 times a second.
/// The stage's objects must be in place, while `hologram.requested` is still that of `elapsed` seconds ago.
Look requestedLook(const Stage& stage, const StagedHologram& hologram, const Hologram& source, float elapsed);

}  // namespace sightline
