#include "widgets/study/study_figures.h"

#include "widgets/common/figure_export.h"

namespace sightline::study {

bool drawNextFile(const std::vector<NamedFigure>& figures, std::vector<DrawnFigure>& drawn) {
    if (drawn.empty() || drawn.back().files.size() == figureExtensions.size()) {
        if (drawn.size() == figures.size()) return false;
        drawn.push_back({figures[drawn.size()].name, figures[drawn.size()].figure.title, {}});
    }
    const char* extension = figureExtensions[drawn.back().files.size()];
    drawn.back().files[extension] = encodeFigure(figures[drawn.size() - 1].figure, extension);
    return true;
}

}  // namespace sightline::study
