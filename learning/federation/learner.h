#pragma once

#include <deque>
#include <optional>

#include "core/base/progress.h"
#include "learning/federation/exchange_record.h"
#include "learning/federation/federation_settings.h"
#include "learning/ppo/ppo_update.h"

namespace sightline {

struct HeldOutScore {
    float cover = NAN;
    float kept = NAN;
};

using Examiner = std::function<HeldOutScore(const std::vector<float>& model, const Progress& progress)>;

/// Everything that decides the course of a federated run.
struct FederationPlan {
    TaskShape task;
    /// Device i learns in environments from factory i, counted round and round.
    std::vector<EnvironmentFactory> environments;
    PpoSettings ppo;
    FederationSettings federation;
    /// Over all devices, if none drops out. It is rounded up to whole exchanges with the cloud.
    std::int64_t steps = 0;
    std::uint64_t seed = 0;
    /// If there is one, it scores the cloud's model about a dozen times in a run.
    Examiner examine = {};
};

/// A learner. It keeps its experience and its optimiser to itself, and shares only changes to the model.
class Learner {
public:
    Learner(const FederationPlan& plan, int index, const LearnerSeat& seat);

    struct Report {
        ExchangeRecord record;
        /// Empty while the device is offline, or its first late update is still on the way.
        std::optional<ModelUpdate> update;
    };

    /// T₁ PPO updates, starting from the fog node's model. `done` is the share of the whole run that lies behind.
    Report work(const std::vector<float>& fogModel, int exchange, double done, const Progress& progress);

    [[nodiscard]] std::string pack() const;
    void unpack(const std::string& bytes);

private:
    void startEnvironments(const std::vector<EpisodeLog>& logs);
    ExchangeRecord learn(std::vector<float>& model, double done, Random& random, const Progress& progress);

    const FederationPlan& plan_;
    int index_;
    LearnerSeat seat_;
    /// A centralised learner stands in for this many devices.
    int stands_;
    std::vector<RunningEnvironment> environments_;
    AdamState adam_;
    std::deque<std::vector<float>> delayed_;
};

}  // namespace sightline
