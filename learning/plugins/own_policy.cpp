#include "learning/plugins/own_policy.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "learning/plugins/box_observation.h"
#include "learning/plugins/onnx_network.h"
#include "learning/policies/observation.h"

namespace sightline {

OutputPolicy asOutputPolicy(RowPolicy policy, int inputs, const std::string& source, Views views) {
    if (inputs != observationSize && inputs != waryObservationSize && inputs != boxObservationSize) {
        throw InputError(source, fmt::format("takes {} inputs, and a policy takes {}, {} or {} for boxes", inputs,
                                             observationSize, waryObservationSize, boxObservationSize));
    }
    return [policy = std::move(policy), inputs, source, views](const Stage& stage, std::vector<Decision>& steering) {
        const Eigen::Index holograms = std::ssize(stage.holograms);
        if (holograms == 0) return steering.clear();
        OnnxValue observations(holograms, inputs);
        const std::span rows(observations.data(), observations.size());
        inputs == boxObservationSize ? observeBoxes(stage, rows) : observe(stage, views, rows);
        const OnnxValue actions = policy(std::move(observations));
        if (actions.rows() != holograms || actions.cols() != actionSize) {
            throw InputError(source, fmt::format("gave {}×{} actions where {}×{} are needed", actions.rows(),
                                                 actions.cols(), holograms, actionSize));
        }
        if (!actions.allFinite()) throw InputError(source, "gave an action that is NaN or infinite");
        toSteering({actions.data(), static_cast<std::size_t>(actions.size())}, steering);
    };
}

OutputPolicy loadOnnxPolicy(const std::filesystem::path& file) {
    const auto network = std::make_shared<const OnnxNetwork>(file);
    // `export-policy` describes a model by the command that trained it.
    const bool singleView = network->description().find("--views single") != std::string::npos;
    return asOutputPolicy([network](const OnnxValue& observations) { return network->run(observations); },
                          network->inputWidth(), file, singleView ? Views::HomeOnly : Views::All);
}

}  // namespace sightline
