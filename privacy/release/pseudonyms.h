#pragma once

#include "privacy/disturb/noise.h"
#include "privacy/release/release_key.h"

namespace sightline {

/// A key entry for each source, with a name such as City_483920. A session keeps its name only if people share it, and
/// is otherwise numbered, since a date names someone.
ReleaseKey drawPseudonyms(const std::vector<RecordingSource>& sources, Noise& noise);

/// Letters and digits, with dashes for all else.
std::string plainName(const std::string& name);

}  // namespace sightline
