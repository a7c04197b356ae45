#pragma once

#include "widgets/train/run_book.h"

namespace sightline {

class Plot;

/// All the plots of training. It works their curves out on a worker; whoever made it lays the plots out.
class CurvePlots {
public:
    CurvePlots();

    [[nodiscard]] Plot* plot(TrainingPlot which) const { return plots_[static_cast<std::size_t>(which)]; }
    void update(const RunBook& book);

private:
    std::array<Plot*, trainingPlotCount> plots_{};
    Job job_;
};

}  // namespace sightline
