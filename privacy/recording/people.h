#pragma once

#include <string>
#include <vector>

namespace sightline {

struct RecordingLabel {
    std::string person;
    /// The scene or session.
    std::string scene;
};

/// Works people and sessions out from the names as a whole.
inline constexpr const char* defaultNamePattern = "auto";

/// By a pattern such as "{person}/{scene}", which the end of each name must fit and in which * stands for any other
/// text, or by "auto". Throws an InputError if a name does not fit, or if the names can be read in two ways.
std::vector<RecordingLabel> labelsOf(const std::vector<std::string>& names, const std::string& pattern);

/// As in "35 people, such as 0P9C0 and 0YJK3, in 4 sessions, such as 0_0 and 0_3".
std::string describePeople(const std::vector<RecordingLabel>& labels);

}  // namespace sightline
