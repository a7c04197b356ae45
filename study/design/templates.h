#pragma once

#include "study/design/design.h"

namespace sightline::study {

struct Template {
    std::string name;
    std::string summary;
    Design (*make)();
};

/// The first is the privacy paper's study.
const std::vector<Template>& templates();
std::vector<std::string> templateNames();
Design templateNamed(const std::string& name);

/// An absolute rating study without conditions or excerpts, which `designForVideos` fills.
Design videoRatingTemplate();

}  // namespace sightline::study
