#pragma once

#include <memory>

#include "privacy/disturb/calibration.h"
#include "privacy/disturb/disturb_settings.h"
#include "privacy/disturb/noise.h"
#include "privacy/motion/trajectory.h"

namespace sightline {

/// One way to disturb poses. It is causal and takes constant memory. Callers use it through `Disturber`.
class Mechanism {
public:
    virtual ~Mechanism() = default;

    /// Turns the true poses of `sample` into released ones.
    virtual void disturb(Sample& sample) = 0;

    /// How many bits the goals have taken so far, for a mechanism that makes its motion from goals.
    [[nodiscard]] virtual std::optional<double> goalBits() const { return std::nullopt; }
};

/// What is known at the first tracked pose.
struct MechanismStart {
    const DisturbSettings& settings;
    const Calibration& calibration;
    Noise noise;
    /// The head's, for a mechanism that follows the body.
    Pose firstPose;
    double floor = 0;
    /// Those that the recording is known to have.
    DeviceSet devices;
};

struct MechanismKind {
    std::string name;
    std::unique_ptr<Mechanism> (*create)(const MechanismStart& start);
    /// The keys of its settings. The first is its level: the one that a sweep varies.
    std::vector<std::string> settingKeys;
    /// Levels worth comparing, from weak to strong.
    std::vector<double> levels;
    /// It needs the head and the floor.
    bool followsBody = false;
    bool alwaysTurns = false;
    /// It starts anew when the floor changes.
    bool scalesFromFloor = false;
};

/// A new mechanism is one file and one line in this list.
const std::vector<MechanismKind>& mechanisms();
/// Any other name is taken for a defence of the user's own, whose kind has no `create`.
const MechanismKind& mechanismNamed(const std::string& name);

std::unique_ptr<Mechanism> createMask(const MechanismStart& start);
std::unique_ptr<Mechanism> createAutoregressive(const MechanismStart& start);
std::unique_ptr<Mechanism> createMetaGuard(const MechanismStart& start);
std::unique_ptr<Mechanism> createGaussian(const MechanismStart& start);

}  // namespace sightline
