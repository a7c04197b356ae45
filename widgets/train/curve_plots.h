#pragma once

#include "widgets/train/run_book.h"

namespace sightline {

class Plot;

/// All the plots of training. It works their curves out on a worker; whoever made it lays the plots out.
class CurvePlots {
public:
    enum Which { Reward, ValueLoss, Devices, Terms, PolicyLoss, Kl, ClipFraction, Entropy, Count };

    CurvePlots();

    [[nodiscard]] Plot* plot(Which which) const { return plots_[which]; }
    void update(const RunBook& book);

private:
    std::array<Plot*, Count> plots_{};
    Job job_;
};

}  // namespace sightline
