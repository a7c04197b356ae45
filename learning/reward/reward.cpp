#include "learning/reward/reward.h"

namespace sightline {

SettingList RewardSettings::describe() {
    const auto weight = [](const char* key, double& value, const char* label, const std::string& help) {
        return Setting(key, &value, label, help + " 0 switches it off.").between(0, 100).advanced();
    };
    return {
        Setting("reward", enumTarget(&kind), "Reward", "Ours, which scores cover, or the paper's R1 to R5.")
            .oneOf({"cover", "paper"}),
        weight("cover_weight", coverWeights[0], "Cover weight", "The price of hiding hazards."),
        weight("crowding_weight", coverWeights[1], "Crowding weight", "The price of overlapping other holograms."),
        weight("loss_weight", coverWeights[2], "Loss weight", "The price of fading, shrinking or leaving the view."),
        weight("displacement_weight", coverWeights[3], "Displacement weight", "The price of standing 10° away."),
        weight("smoothness_weight", coverWeights[4], "Smoothness weight", "The price of 1° of jitter."),
        weight("r1", paperWeights[0], "R1 weight", "The paper's distance from real objects."),
        weight("r2", paperWeights[1], "R2 weight (β)", "The paper's penalty on opacity below 0.8."),
        weight("r3", paperWeights[2], "R3 weight (γ)", "The paper's penalty on changes of size."),
        weight("r4", paperWeights[3], "R4 weight", "The paper's distance from the user's own holograms."),
        weight("r5", paperWeights[4], "R5 weight (λ)", "The paper's distance from objects in other users' views."),
        Setting("alpha", &alpha, "α", "The paper's price of displacement in R1, R4 and R5.").between(0, 10).advanced()};
}

const std::array<std::string, rewardTermCount>& rewardTermNames(RewardKind kind) {
    using Names = std::array<std::string, rewardTermCount>;
    static const Names cover = {"cover", "crowding", "loss", "displacement", "smoothness"};
    static const Names paper = {"r1", "r2", "r3", "r4", "r5"};
    return kind == RewardKind::Paper ? paper : cover;
}

RewardTerms rewardTerms(const Stage& stage, std::size_t hologram, Views views, const RewardSettings& settings) {
    const bool paper = settings.kind == RewardKind::Paper;
    RewardTerms terms = paper ? paperReward(stage, hologram, views, static_cast<float>(settings.alpha))
                              : coverReward(stage, hologram, views);
    const auto& weights = paper ? settings.paperWeights : settings.coverWeights;
    for (std::size_t term = 0; term < terms.size(); ++term) terms[term] *= static_cast<float>(weights[term]);
    return terms;
}

}  // namespace sightline
