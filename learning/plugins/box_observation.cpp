#include "learning/plugins/box_observation.h"

#include <algorithm>
#include <cstring>

namespace sightline {
namespace {

std::array<float, 2> pairOf(const Eigen::Array2f& values) {
    return {values.x(), values.y()};
}

std::vector<BoxRow> boxesAround(const Stage& stage, std::size_t index) {
    const StagedHologram& hologram = stage.holograms[index];
    if (hologram.home < 0) return {};
    const UserView& view = stage.views[hologram.home];
    const Footprint& own = view.steered[index];
    std::vector<BoxRow> rows{{1, 0, 1, pairOf(own.centre()), pairOf(own.halfSize()),
                              pairOf(hologram.inHomeAngles(hologram.velocity).head<2>()), 1 / (1 + own.nearest),
                              pairOf(hologram.inHomeAngles(hologram.displacement()).head<2>())}};
    for (const SeenObject& object : view.objects) {
        if (object.empty()) continue;
        rows.push_back({1, object.hazard ? 1.0F : 0.0F, object.confidence, pairOf(object.centre() - own.centre()),
                        pairOf(object.halfSize()), pairOf((object.lowRate + object.highRate) / 2),
                        1 / (1 + object.nearest), pairOf((object.highRate - object.lowRate) / 2)});
    }
    const auto gap = [&](const BoxRow& row) {
        return (Eigen::Array2f(row.centre.data()).abs() - Eigen::Array2f(row.halfSize.data()) - own.halfSize())
            .maxCoeff();
    };
    std::ranges::stable_sort(rows.begin() + 1, rows.end(), {}, gap);
    return rows;
}

}  // namespace

void observeBoxes(const Stage& stage, std::span<float> observations) {
    for (std::size_t index = 0; index < stage.holograms.size(); ++index) {
        std::vector<BoxRow> rows = boxesAround(stage, index);
        rows.resize(observedBoxes, BoxRow{});
        std::memcpy(&observations[index * boxObservationSize], rows.data(), observedBoxes * sizeof(BoxRow));
    }
}

}  // namespace sightline
