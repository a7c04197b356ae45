#include "privacy/recording/synthetic_walker.h"

#include <fmt/format.h>

#include "core/arithmetic/random.h"
#include "privacy/motion/body.h"

namespace sightline {
namespace {

constexpr double walkerRateHz = 50;
constexpr double fullTurn = 2 * std::numbers::pi;

/// A smooth signal between −1 and 1 that does not repeat: three waves around one frequency.
class Sway {
public:
    Sway(Random& random, double hertz) {
        for (int i = 0; i < 3; ++i) {
            speeds_[i] = fullTurn * hertz * std::pow(1.9, i - 1) * random.uniform(0.8, 1.25);
            phases_[i] = random.uniform(0, fullTurn);
        }
    }

    double operator()(double time) const {
        return Eigen::Vector3d(0.5, 0.33, 0.17).dot((speeds_ * time + phases_).sin().matrix());
    }

private:
    Eigen::Array3d speeds_;
    Eigen::Array3d phases_;
};

struct Sway3 {
    Sway3(Random& random, double hertz) : x(random, hertz), y(random, hertz), z(random, hertz) {}
    Eigen::Vector3d operator()(double time) const { return {x(time), y(time), z(time)}; }

    Sway x, y, z;
};

/// Each habit is mostly the person's own, and partly that of the day.
class Habits {
public:
    Habits(std::uint64_t person, Random& day) : own_(person, 1), day_(day) {}

    double draw(double usual, double spread) {
        const double own = own_.uniform(-1, 1);
        return usual + spread * (own + 0.4 * day_.uniform(-1, 1));
    }
    Eigen::Vector3d draw(const Eigen::Vector3d& usual, const Eigen::Vector3d& spread) {
        return {draw(usual.x(), spread.x()), draw(usual.y(), spread.y()), draw(usual.z(), spread.z())};
    }

private:
    Random own_;
    Random& day_;
};

Eigen::Quaterniond yawPitchRoll(const Eigen::Vector3d& angles) {
    return toOrientation({angles[0], angles[1], angles[2]});
}

void addHand(Trajectory& walk, Device hand, const std::vector<Eigen::Quaterniond>& torso, Habits& habits, Random& day) {
    const Eigen::Vector3d rest = habits.draw({hand == LeftHand ? -0.19 : 0.17, -0.6, -0.19}, {0.06, 0.13, 0.1});
    const Eigen::Vector3d grip = habits.draw({0, -12, 0}, {12, 20, 12});
    const double reach = habits.draw(0.2, 0.06);
    const double tempo = habits.draw(0.2, 0.05);
    const Sway3 move(day, tempo);
    const Sway3 twist(day, 1.5 * tempo);
    for (std::size_t i = 0; i < walk.samples.size(); ++i) {
        Sample& sample = walk.samples[i];
        sample.poses[hand] = {sample.poses[Head]->position + torso[i] * (rest + reach * move(sample.time)),
                              torso[i] * yawPitchRoll(grip + 150 * reach * twist(sample.time))};
    }
}

}  // namespace

double syntheticStature(std::uint64_t person) {
    // Steps of the golden ratio spread any number of people evenly, and person 0 is of typical height.
    return typicalEyeHeight + crownAboveEyes + 0.3 * std::remainder(0.618034 * static_cast<double>(person), 1);
}

Trajectory syntheticWalk(double seconds, std::uint64_t person, std::uint64_t session) {
    Random day(person, 2 + session);
    Habits habits(person, day);
    const double eyeHeight = syntheticStature(person) - crownAboveEyes + day.uniform(-0.01, 0.01);
    const Eigen::Vector3d carriage = habits.draw({0, -7, 0}, {0, 8, 3});
    const double pace = habits.draw(0.04, 0.01);
    const Sway3 stroll(day, pace);
    const Sway turn(day, 0.6 * pace);
    const Sway3 glance(day, habits.draw(0.16, 0.04));

    Trajectory walk;
    std::vector<Eigen::Quaterniond> torso;
    double distance = 0;
    for (int i = 0; i <= static_cast<int>(seconds * walkerRateHz); ++i) {
        const double time = i / walkerRateHz;
        const Eigen::Vector3d place = stroll(time).cwiseProduct(Eigen::Vector3d(1.4, 0.04, 1.4));
        distance += 1.4 * (stroll(time) - stroll(time - 1 / walkerRateHz)).norm();
        const double bob = 0.008 * std::sin(fullTurn * distance / 0.45);
        torso.push_back(toOrientation({200 * turn(time), 0, 0}));
        const Eigen::Vector3d look = carriage + glance(time).cwiseProduct(Eigen::Vector3d(35, 14, 3));
        const Pose head{place + Eigen::Vector3d(0, eyeHeight + bob, 0), torso.back() * yawPitchRoll(look)};
        walk.samples.push_back({time, {head, {}, {}}});
    }
    for (const Device hand : bothHands) addHand(walk, hand, torso, habits, day);
    return walk;
}

Dataset syntheticPopulation(int people, int sessions, double seconds) {
    Dataset dataset;
    dataset.synthetic = true;
    for (int session = 0; session < sessions; ++session) {
        for (int person = 0; person < people; ++person) {
            dataset.recordings.push_back(makeRecording(fmt::format("Synthetic{}_{}", session + 1, person),
                                                       syntheticWalk(seconds, person, session)));
        }
    }
    labelRecordings(dataset);
    return dataset;
}

}  // namespace sightline
