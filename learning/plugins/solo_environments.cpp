#include "learning/plugins/solo_environments.h"

#include "core/base/error.h"
#include "core/process/parallel.h"
#include "learning/plugins/box_observation.h"
#include "scene/visibility/user_picture.h"

namespace sightline {

SettingList SoloSettings::describe() {
    return only(task.describe(), {"scenario", "perception", "latency", "views", "threat_share", "variation"}) +
           task.reward.describe() +
           SettingList{Setting("boxes", &boxes, "Boxes", "Observe the perceived boxes themselves, and no features.")};
}

SoloEnvironments::SoloEnvironments(const SoloSettings& settings, int count)
    : boxes_(settings.boxes), width_(boxes_ ? boxObservationSize : arTaskShape(settings.task.perception).observations) {
    constexpr int mostEnvironments = 65'536;
    if (count < 1 || count > mostEnvironments) throw InputError("there may be 1 to 65,536 environments");
    slots_.resize(count);
    const TrainSettings& task = settings.task;
    for (Scenario& scenario : loadScenarios(task.scenarios, task.variation)) {
        tasks_.push_back(std::make_shared<const ArTask>(
            ArTask{std::move(scenario), task.reward, task.views, task.threatShare, task.perception, task.latency}));
    }
}

void SoloEnvironments::begin(Slot& slot) const {
    slot.environment.emplace(tasks_[slot.random.below(static_cast<int>(tasks_.size()))]);
    slot.environment->reset(slot.random.bits());
    slot.agent = slot.random.below(slot.environment->agents());
}

void SoloEnvironments::observeInto(Slot& slot, std::span<float> row) const {
    slot.scratch.resize(static_cast<std::size_t>(slot.environment->agents()) * width_);
    boxes_ ? observeBoxes(slot.environment->stage(), slot.scratch) : slot.environment->observe(slot.scratch);
    std::copy_n(&slot.scratch[static_cast<std::size_t>(slot.agent) * width_], width_, row.begin());
}

void SoloEnvironments::forEachSlot(const std::function<void(int index)>& work) {
    // Waking a thread costs as much as a few steps.
    constexpr int fewestToShare = 16;
    if (count() >= fewestToShare) return parallelFor(count(), work);
    for (int index = 0; index < count(); ++index) work(index);
}

void SoloEnvironments::requireBegun() const {
    if (!std::ranges::all_of(slots_,
                             [](const Slot& slot) { return slot.environment && slot.environment->agents() > 0; })) {
        throw InputError("reset the environment first");
    }
}

void SoloEnvironments::reset(std::span<const std::uint64_t> seeds, std::span<float> observations) {
    forEachSlot([&](int index) {
        Slot& slot = slots_[index];
        slot.random = Random(seeds[index]);
        begin(slot);
        observeInto(slot, observations.subspan(static_cast<std::size_t>(index) * width_));
    });
}

void SoloEnvironments::step(std::span<const float> actions, std::span<float> observations, std::span<float> rewardTerms,
                            std::span<std::uint8_t> outOfTime) {
    requireBegun();
    if (!std::ranges::all_of(actions, [](float action) { return std::isfinite(action); }))
        throw InputError("an action is NaN or infinite");
    forEachSlot([&](int index) {
        Slot& slot = slots_[index];
        const auto row = static_cast<std::size_t>(index);
        const std::span<float> earned = rewardTerms.subspan(row * rewardTermCount, rewardTermCount);
        if (slot.environment->outOfTime()) {
            begin(slot);
            std::ranges::fill(earned, 0.0F);
        } else {
            const auto agents = static_cast<std::size_t>(slot.environment->agents());
            const auto agent = static_cast<std::size_t>(slot.agent);
            slot.scratch.assign(agents * actionSize, 0);
            slot.terms.resize(agents * rewardTermCount);
            std::copy_n(&actions[row * actionSize], actionSize, &slot.scratch[agent * actionSize]);
            slot.environment->step(slot.scratch, slot.terms);
            std::copy_n(&slot.terms[agent * rewardTermCount], rewardTermCount, earned.begin());
        }
        outOfTime[row] = slot.environment->outOfTime() ? 1 : 0;
        observeInto(slot, observations.subspan(row * width_));
    });
}

cv::Mat3b SoloEnvironments::picture(int environment, int width) const {
    requireBegun();
    const Slot& slot = slots_.at(environment);
    const Stage& stage = slot.environment->stage();
    std::vector<Look> looks;
    std::ranges::transform(stage.holograms, std::back_inserter(looks), &StagedHologram::steered);
    const Scene shown = sceneWithLooks(slot.environment->episode().scene, stage.seconds, looks);
    return renderUserView(shown, std::max(stage.holograms[slot.agent].home, 0), width, {.markHidden = true});
}

}  // namespace sightline
