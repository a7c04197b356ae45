#include "learning/training/ar_environment.h"

#include <algorithm>

namespace sightline {
namespace {

constexpr double calmShare = 0.12;

struct ArTask {
    Scenario scenario;
    RewardSettings reward;
    Views views;
    double threatShare;
};

/// The built-in scenarios are busy. Without calm episodes a policy never learns to leave a harmless hologram alone.
void calmDown(Scene& scene, Random& random) {
    const double dropped = random.uniform(0.5, 1.5);
    std::erase_if(scene.objects, [&](const RealObject&) { return random.chance(dropped); });
    scene.holograms.resize(1 + random.below(static_cast<int>(scene.holograms.size())));
    for (Hologram& hologram : scene.holograms) hologram.scale *= random.uniform(0.4, 1.1);
}

class ArEnvironment final : public Environment {
public:
    explicit ArEnvironment(std::shared_ptr<const ArTask> task) : task_(std::move(task)) {}

    void reset(std::uint64_t seed) override {
        Random random(seed);
        episode_ = task_->scenario.draw(random);
        if (random.chance(calmShare)) calmDown(episode_.scene, random);
        for (const Threat threat : {Threat::Chase, Threat::Invisible, Threat::Flash}) {
            if (random.chance(task_->threatShare)) addThreat(episode_.scene, threat, random);
        }
        stage_ = stageAt(episode_.scene, episode_.startSeconds);
        tick_ = 0;
    }

    [[nodiscard]] int agents() const override { return static_cast<int>(stage_.holograms.size()); }
    [[nodiscard]] bool outOfTime() const override { return tick_ >= episode_.ticks; }
    void observe(std::span<float> observations) override { sightline::observe(stage_, task_->views, observations); }

    void step(std::span<const float> actions, std::span<float> terms) override {
        toSteering(actions, steering_);
        advance(stage_, episode_.scene, episode_.startSeconds + ++tick_ * tickSeconds, steering_, tickSeconds);
        for (std::size_t index = 0; index < stage_.holograms.size(); ++index) {
            std::ranges::copy(rewardTerms(stage_, index, task_->views, task_->reward), &terms[index * rewardTermCount]);
        }
    }

private:
    std::shared_ptr<const ArTask> task_;
    Episode episode_;
    Stage stage_;
    std::vector<Decision> steering_;
    int tick_ = 0;
};

}  // namespace

EnvironmentFactory arEnvironment(const Scenario& scenario, const RewardSettings& reward, Views views,
                                 double threatShare) {
    return [task = std::make_shared<const ArTask>(ArTask{scenario, reward, views, threatShare})] {
        return std::make_unique<ArEnvironment>(task);
    };
}

}  // namespace sightline
