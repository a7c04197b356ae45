#include "privacy/defence/disturbance_cost.h"

#include "core/files/json.h"

namespace sightline {
namespace {

constexpr std::array<std::pair<const char*, std::optional<double> DisturbanceCost::*>, 5> costFields{
    {{"head_offset_m", &DisturbanceCost::headOffset},
     {"hand_offset_m", &DisturbanceCost::handOffset},
     {"head_turn_deg", &DisturbanceCost::headTurnDeg},
     {"hand_turn_deg", &DisturbanceCost::handTurnDeg},
     {"hand_velocity_correlation", &DisturbanceCost::handVelocityCorrelation}}};

void addVelocityCorrelations(const Trajectory& truth, const Trajectory& released, Device hand, MeanOfPresent& mean) {
    const auto velocity = [&](const Trajectory& trajectory, std::size_t i) -> Eigen::Vector3d {
        const Sample& now = trajectory.samples[i];
        const Sample& before = trajectory.samples[i - 1];
        return (now.poses[hand]->position - before.poses[hand]->position) / (now.time - before.time);
    };
    Eigen::Matrix3Xd real(3, truth.samples.size());
    Eigen::Matrix3Xd shown(3, truth.samples.size());
    Eigen::Index count = 0;
    for (std::size_t i = 1; i < released.samples.size(); ++i) {
        const Sample& now = released.samples[i];
        const Sample& before = released.samples[i - 1];
        const bool tracked = truth.samples[i].poses[hand] && truth.samples[i - 1].poses[hand];
        if (!tracked || !now.poses[hand] || !before.poses[hand] || now.time == before.time) continue;
        real.col(count) = velocity(truth, i);
        shown.col(count++) = velocity(released, i);
    }
    for (int axis = 0; axis < 3 && count > 1; ++axis) {
        const Eigen::VectorXd a = real.row(axis).head(count).array() - real.row(axis).head(count).mean();
        const Eigen::VectorXd b = shown.row(axis).head(count).array() - shown.row(axis).head(count).mean();
        if (a.norm() > 0 && b.norm() > 0) mean.add(a.dot(b) / (a.norm() * b.norm()));
    }
}

}  // namespace

DisturbanceCost measureCost(const Trajectory& truth, const Trajectory& released) {
    // The head's, then the hands'.
    std::array<MeanOfPresent, 2> offsets;
    std::array<MeanOfPresent, 2> turns;
    for (std::size_t i = 0; i < truth.samples.size(); ++i) {
        for (const Device device : allDevices) {
            const std::optional<Pose>& real = truth.samples[i].poses[device];
            const std::optional<Pose>& shown = released.samples[i].poses[device];
            if (!real || !shown) continue;
            const int part = device == Head ? 0 : 1;
            if (truth.parts.positions) offsets[part].add((real->position - shown->position).norm());
            if (truth.parts.orientations)
                turns[part].add(degrees(real->orientation.angularDistance(shown->orientation)));
        }
    }
    MeanOfPresent correlation;
    for (const Device hand : bothHands) addVelocityCorrelations(truth, released, hand, correlation);
    return {offsets[0].mean(), offsets[1].mean(), turns[0].mean(), turns[1].mean(), correlation.mean()};
}

void MeanCost::add(const DisturbanceCost& cost) {
    static_assert(std::tuple_size_v<decltype(means_)> == costFields.size());
    for (std::size_t field = 0; field < means_.size(); ++field) means_[field].add(cost.*costFields[field].second);
}

DisturbanceCost MeanCost::mean() const {
    DisturbanceCost cost;
    for (std::size_t field = 0; field < means_.size(); ++field) cost.*costFields[field].second = means_[field].mean();
    return cost;
}

DisturbanceCost measureCost(const Dataset& truth, const Dataset& released) {
    MeanCost cost;
    for (std::size_t i = 0; i < truth.recordings.size(); ++i)
        cost.add(measureCost(truth.recordings[i].trajectory, released.recordings[i].trajectory));
    return cost.mean();
}

DisturbanceCost costFromJson(const Json& json) {
    DisturbanceCost cost;
    for (const auto& [key, member] : costFields) {
        if (json[key].is_number()) cost.*member = json[key].get<double>();
    }
    return cost;
}

Json toJson(const DisturbanceCost& cost) {
    Json json;
    for (const auto& [key, member] : costFields) json[key] = cost.*member ? Json(*(cost.*member)) : Json();
    return json;
}

}  // namespace sightline
