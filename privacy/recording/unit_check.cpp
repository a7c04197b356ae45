#include "privacy/recording/unit_check.h"

#include <fmt/format.h>

#include "core/arithmetic/median.h"
#include "privacy/recording/header_search.h"

namespace sightline {

void requireHumanScale(const Trajectory& trajectory, const ColumnMapping& mapping, const std::filesystem::path& file) {
    if (!trajectory.parts.positions) return;
    constexpr std::size_t rowsToJudgeBy = 2000;
    const std::size_t stride = trajectory.samples.size() / rowsToJudgeBy + 1;
    std::vector<double> reaches;
    std::vector<double> heights;
    std::vector<double> climbRates;
    const Sample* earlier = nullptr;
    for (std::size_t row = 0; row < trajectory.samples.size(); row += stride) {
        const Sample& sample = trajectory.samples[row];
        if (!sample.poses[Head]) continue;
        const Eigen::Vector3d& head = sample.poses[Head]->position;
        for (const Device hand : bothHands) {
            if (sample.poses[hand]) reaches.push_back((sample.poses[hand]->position - head).norm());
        }
        heights.push_back(head.y());
        if (earlier != nullptr && sample.time < earlier->time + 0.1) continue;
        if (earlier != nullptr)
            climbRates.push_back(std::abs(head.y() - earlier->poses[Head]->position.y()) /
                                 (sample.time - earlier->time));
        earlier = &sample;
    }
    const double reach = medianOf(std::move(reaches));
    const double height = medianOf(std::move(heights));
    // A world's floor can be at any height, so a high head is doubted only if it also bobs by metres.
    const bool giantHead = std::isnan(reach) && !mapping.lengthUnitGiven && mapping.name != "kitti" && height > 50 &&
                           height < 2500 && medianOf(std::move(climbRates)) > 0.25;
    if (!(reach > 5) && !giantHead) return;
    const bool millimetres = giantHead ? height > 350 : reach > 200;
    const std::string sign = giantHead ? fmt::format("the head is {:.0f} m high", height)
                                       : fmt::format("the hands are {:.0f} m from the head", reach);
    throw MissingFact(file,
                      fmt::format("{}, so its length unit is not metres but probably {}. Give --length-unit {}", sign,
                                  millimetres ? "millimetres" : "centimetres", millimetres ? "mm" : "cm"),
                      "length_unit");
}

}  // namespace sightline
