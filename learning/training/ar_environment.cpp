#include "learning/training/ar_environment.h"

#include <algorithm>

namespace sightline {
namespace {

constexpr double calmShare = 0.12;

PerceptionSettings drawPerception(const ArTask& task, Random& random) {
    constexpr double mixedTypicalShare = 2.0 / 3;
    constexpr int latestFrames = 3;
    const bool mixed = task.perception == TrainingPerception::Mixed;
    if (task.perception == TrainingPerception::Perfect || (mixed && !random.chance(mixedTypicalShare))) return {};
    const std::uint64_t seed = random.bits();
    const int lateFrames = 1 + Random(task.slice > 0 ? task.sliceSeed : seed).below(latestFrames);
    return {.kind = mixed ? PerceptionKind::Typical : static_cast<PerceptionKind>(task.perception),
            .latency = task.latency.value_or(lateFrames * tickSeconds),
            .seed = seed};
}

/// The built-in scenarios are busy. Without calm episodes a policy never learns to leave a harmless hologram alone.
void calmDown(Scene& scene, Random& random) {
    const double dropped = random.uniform(0.5, 1.5);
    std::erase_if(scene.objects, [&](const RealObject&) { return random.chance(dropped); });
    scene.holograms.resize(1 + random.below(static_cast<int>(scene.holograms.size())));
    for (Hologram& hologram : scene.holograms) hologram.scale *= random.uniform(0.4, 1.1);
}

}  // namespace

void ArEnvironment::reset(std::uint64_t seed) {
    Random random(seed);
    Random sliceRandom(task_->sliceSeed, 1 + seed % std::max(task_->slice, 1));
    episode_ = task_->scenario.draw(task_->slice > 0 ? sliceRandom : random);
    // Recorded detections would still show what had been taken out.
    if (random.chance(calmShare) && task_->perception != TrainingPerception::Recorded) calmDown(episode_.scene, random);
    for (const Threat threat : {Threat::Chase, Threat::Invisible, Threat::Flash}) {
        if (random.chance(task_->threatShare)) addThreat(episode_.scene, threat, random);
    }
    stage_ = stageAt(episode_.scene, episode_.startSeconds, drawPerception(*task_, random));
    tick_ = 0;
}

void ArEnvironment::observe(std::span<float> observations) {
    sightline::observe(stage_, task_->views, observations);
    const std::size_t width = observations.size() / stage_.holograms.size();
    for (const InputGroup& group : task_->withheld) {
        for (std::size_t start = group.first; start < observations.size(); start += width)
            std::fill_n(&observations[start], group.count, 0.0F);
    }
}

void ArEnvironment::step(std::span<const float> actions, std::span<float> terms) {
    toSteering(actions, steering_);
    advance(stage_, episode_.scene, episode_.startSeconds + ++tick_ * tickSeconds, steering_, tickSeconds);
    for (std::size_t index = 0; index < stage_.holograms.size(); ++index) {
        std::ranges::copy(rewardTerms(stage_, index, task_->views, task_->reward), &terms[index * rewardTermCount]);
    }
}

EnvironmentFactory arEnvironment(ArTask task) {
    return
        [shared = std::make_shared<const ArTask>(std::move(task))] { return std::make_unique<ArEnvironment>(shared); };
}

}  // namespace sightline
