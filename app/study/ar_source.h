#pragma once

#include "privacy/study/clips/frame_source.h"

namespace sightline::study {

/// Replays, video files and AR policies.
SourceOpener allSources();

}  // namespace sightline::study
