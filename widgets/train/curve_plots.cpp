#include "widgets/train/curve_plots.h"

#include "widgets/common/plot.h"
#include "widgets/common/qt_text.h"

namespace sightline {

CurvePlots::CurvePlots() {
    const auto figures = trainingFigures({}, {});
    for (std::size_t index = 0; index < plots_.size(); ++index) {
        plots_[index] = new Plot(figures[index]);
        plots_[index]->setObjectName(qString(figures[index].title));
    }
}

void CurvePlots::update(const RunBook& book) {
    std::vector<RunHistory> plotted;
    std::ranges::copy_if(book.runs(), std::back_inserter(plotted), &Run::plotted);
    job_.startNext([plotted = std::move(plotted),
                    current = book.current() != nullptr ? RunHistory(*book.current()) : RunHistory()](
                       const Progress&) { return trainingFigures(plotted, current); },
                   [this](std::array<Figure, trainingPlotCount> figures) {
                       for (std::size_t index = 0; index < plots_.size(); ++index)
                           plots_[index]->setFigure(std::move(figures[index]));
                   });
}

}  // namespace sightline
