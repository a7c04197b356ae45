#include "core/arithmetic/rotations.h"
#include "privacy/disturb/mechanism.h"

namespace sightline {
namespace {

/// Independent noise on every pose: the baseline that an attacker can average away.
class Gaussian final : public Mechanism {
public:
    explicit Gaussian(const MechanismStart& start)
        : noise_(start.noise),
          sigma_(start.settings.sigma),
          turnSigma_(start.settings.orientations ? radians(start.settings.turnSigmaDeg) : 0) {}

    void disturb(Sample& sample) override {
        for (std::optional<Pose>& pose : sample.poses) {
            if (!pose) continue;
            pose->position += sigma_ * noise_.normalVector();
            if (turnSigma_ > 0) pose->orientation *= fromRotationVector(turnSigma_ * noise_.normalVector());
        }
    }

private:
    Noise noise_;
    double sigma_;
    double turnSigma_;
};

}  // namespace

std::unique_ptr<Mechanism> createGaussian(const MechanismStart& start) {
    return std::make_unique<Gaussian>(start);
}

}  // namespace sightline
