#pragma once

#include <opencv2/core/mat.hpp>

#include "learning/training/ar_environment.h"
#include "learning/training/train_settings.h"

namespace sightline {

struct SoloSettings {
    /// Only what describes the task counts.
    TrainSettings task;
    bool boxes = false;

    SettingList describe();
};

/// Environments with one agent each, as other learners expect. In each episode it steers one hologram, picked at
/// random, and the others stay where their applications put them.
class SoloEnvironments {
public:
    SoloEnvironments(const SoloSettings& settings, int count);

    [[nodiscard]] int count() const { return static_cast<int>(slots_.size()); }
    [[nodiscard]] int observationWidth() const { return width_; }

    /// A seed for each. Every span here has a row for each environment.
    void reset(std::span<const std::uint64_t> seeds, std::span<float> observations);
    /// One whose episode has ended starts the next instead, and earns nothing.
    void step(std::span<const float> actions, std::span<float> observations, std::span<float> rewardTerms,
              std::span<std::uint8_t> outOfTime);

    /// Through the eyes of the user whom the steered hologram is for.
    [[nodiscard]] cv::Mat3b picture(int environment, int width) const;

private:
    struct Slot {
        std::optional<ArEnvironment> environment;
        Random random;
        int agent = 0;
        std::vector<float> scratch;
        std::vector<float> terms;
    };

    void begin(Slot& slot) const;
    void observeInto(Slot& slot, std::span<float> row) const;
    void forEachSlot(const std::function<void(int index)>& work);
    void requireBegun() const;

    std::vector<std::shared_ptr<const ArTask>> tasks_;
    std::vector<Slot> slots_;
    bool boxes_;
    int width_;
};

}  // namespace sightline
