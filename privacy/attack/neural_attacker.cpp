#include "core/process/module.h"
#include "privacy/attack/attacker.h"

namespace sightline {
namespace {

/// Each window's poses one after another, unsummarised.
WindowFeatures sequenceFeatures(const Stretch& stretch, const Channels& channels, int stride) {
    const Signals posture = postureSignals(stretch, channels);
    const Signals velocity = velocitySignals(stretch, channels);
    WindowTable poses(posture.values.rows(), posture.values.cols() + velocity.values.cols());
    // Compressed, so that tremor and tracking glitches both fall within the network's range.
    poses << posture.values,
        velocity.values.unaryExpr([](float rate) { return std::copysign(std::sqrt(std::abs(rate)), rate); });
    WindowFeatures features;
    features.values.resize(windowCount(poses.rows(), stride), windowPoses * poses.cols());
    for (Eigen::Index window = 0; window < features.values.rows(); ++window) {
        features.values.row(window) = Eigen::RowVectorXf::Map(&poses(window * stride, 0), features.values.cols());
    }
    return features;
}

Classifier trainNetwork(const TrainingSet& training) {
    Classifier classifier;
    moduleFunction<void(const TrainingSet&, Classifier&)>("sightline_sequence_attacker", "trainSequenceNetwork")(
        training, classifier);
    return classifier;
}

}  // namespace

Attacker neuralAttacker() {
    return {"neural", sequenceFeatures, trainNetwork};
}

}  // namespace sightline
