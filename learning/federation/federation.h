#pragma once

#include "core/cluster/cluster.h"
#include "learning/federation/learner.h"

namespace sightline {

/// A run between two exchanges with the cloud, when every fog node holds the cloud's model.
struct FederationState {
    int rounds = 0;
    std::vector<float> model;
    /// In order of exchange, then of device.
    std::vector<ExchangeRecord> history;
    /// Each learner's `Learner::pack()`.
    std::vector<std::string> devices;
};

/// The paper's Algorithm 1. Devices send the change that they have made since the last exchange, since averaging only
/// their latest gradients would never bring their weights together again.
/// Fog node f and its devices live on rank f modulo the cluster's size. Every rank plays the cloud, on the same updates
/// in the same order, so the model does not depend on the number of ranks or threads.
class Federation {
public:
    explicit Federation(FederationPlan plan, Cluster cluster = {});
    Federation(const Federation&) = delete;
    Federation& operator=(const Federation&) = delete;

    /// T₂ exchanges on each fog node, then one with the cloud. After a cancellation only the getters may be used, and
    /// they give the last whole round.
    void playRound(const Progress& progress);

    [[nodiscard]] int roundsPlayed() const { return rounds_; }
    [[nodiscard]] int roundsPlanned() const { return roundsPlanned_; }
    [[nodiscard]] bool finished() const { return rounds_ >= roundsPlanned_; }
    /// Whether any update has reached the cloud's model.
    [[nodiscard]] bool hasLearned() const { return model_ != firstModel_; }
    [[nodiscard]] const std::vector<float>& model() const { return model_; }
    [[nodiscard]] const std::vector<ExchangeRecord>& history() const { return history_; }

    /// All ranks must call it together.
    [[nodiscard]] FederationState state() const;
    /// Throws BadPacking if `state` is not from a run with this plan.
    void restore(FederationState state);

private:
    [[nodiscard]] int rankOf(int fog) const { return fog % cluster_.size; }
    void exchangeWithCloud(const std::vector<ModelUpdate>& fogs, const std::vector<ExchangeRecord>& records);

    FederationPlan plan_;
    Cluster cluster_;
    std::vector<LearnerSeat> seats_;
    /// Null where a device lives on another rank.
    std::vector<std::unique_ptr<Learner>> devices_;
    int roundsPlanned_ = 0;
    int rounds_ = 0;
    std::vector<float> firstModel_;
    std::vector<float> model_;
    std::vector<ExchangeRecord> history_;
};

}  // namespace sightline
