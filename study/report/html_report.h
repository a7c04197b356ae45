#pragma once

#include "study/analysis/analysis.h"

namespace sightline::study {

struct DrawnFigure {
    std::string name;
    std::string title;
    /// Its bytes by extension. The report takes ".svg".
    std::map<std::string, std::string> files;
};

/// One page that loads nothing and runs nothing.
std::string htmlReport(const Study& study, const Analysis& analysis, const std::vector<DrawnFigure>& figures);

}  // namespace sightline::study
