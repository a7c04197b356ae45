// The neural attacker: two strided convolutions over time, mean pooling and a linear layer.
#include <ATen/Parallel.h>
#include <ATen/core/Tensor.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/from_blob.h>

#include "core/arithmetic/random.h"
#include "core/optimise/adam.h"
#include "core/process/module.h"
#include "privacy/attack/classifier.h"

extern "C" void openblas_set_num_threads(int threads);

namespace sightline {
namespace {

constexpr int posesPerStep = 5;
constexpr int steps = windowPoses / posesPerStep;
constexpr int width = 96;
constexpr int batchSize = 64;
constexpr int epochs = 10;
/// A small dataset is gone through more often.
constexpr int fewestUpdates = 250;
constexpr double peakLearningRate = 6e-3;

at::Tensor viewOf(WindowTable& table) {
    return at::from_blob(table.data(), {table.rows(), table.cols()});
}

/// Weights with their Adam moments. They start from Sightline's own stream, since libtorch's is shared by all threads.
class Weights {
public:
    Weights(Eigen::Index rows, Eigen::Index columns, double deviation, Random& random)
        : mean_(rows * columns), square_(mean_) {
        WindowTable start(rows, columns);
        for (float& value : start.reshaped()) value = static_cast<float>(deviation * random.normal());
        values = viewOf(start).clone().requires_grad_();
    }

    /// AdamW. `update` counts from 1.
    void descend(double learningRate, int update) {
        const at::Tensor dense = values.grad().contiguous();
        adamStep({.parameters = {values.data_ptr<float>(), mean_.size()},
                  .gradient = {dense.data_ptr<float>(), mean_.size()},
                  .mean = mean_,
                  .meanSquare = square_,
                  .number = static_cast<double>(update),
                  .learningRate = static_cast<float>(learningRate),
                  .squareDecay = 0.99F,
                  .epsilon = 1e-8F,
                  .weightDecay = 0.1F});
        values.mutable_grad().reset();
    }

    at::Tensor values;

private:
    std::vector<float> mean_;
    std::vector<float> square_;
};

class SequenceNetwork {
public:
    SequenceNetwork(const TrainingSet& training, Random& random) : channels_(training.windows.cols() / windowPoses) {
        const auto poses = WindowTable::Map(training.windows.data(), training.windows.rows() * windowPoses, channels_);
        Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(channels_);
        Eigen::RowVectorXd squares = sum;
        for (const auto& pose : poses.rowwise()) {
            sum += pose.cast<double>();
            squares += pose.cast<double>().cwiseAbs2();
        }
        const Eigen::RowVectorXd mean = sum / poses.rows();
        const Eigen::RowVectorXd variance = (squares / poses.rows() - mean.cwiseAbs2()).cwiseMax(1e-8);
        centre_ = mean.cast<float>().replicate(1, windowPoses);
        scale_ = variance.cwiseSqrt().cwiseInverse().cast<float>().replicate(1, windowPoses);
        addLayer(posesPerStep * channels_, width, random);
        addLayer(2 * width, width, random);
        addLayer(width, training.classes, random);
    }

    [[nodiscard]] WindowTable standardised(const WindowTable& windows) const {
        return (windows.rowwise() - centre_).array().rowwise() * scale_.array();
    }

    /// A convolution whose stride is its length is one matrix product.
    [[nodiscard]] at::Tensor logOdds(WindowTable& inputs) const {
        const at::Tensor first = layer(0, viewOf(inputs).view({-1, posesPerStep * channels_})).relu_();
        const at::Tensor second = layer(1, first.view({-1, 2 * width})).relu_();
        return layer(2, second.view({-1, steps / 2, width}).mean(1)).log_softmax(1);
    }

    void descend(double learningRate, int update) {
        for (Weights& weights : weights_) weights.descend(learningRate, update);
    }

    [[nodiscard]] Eigen::Index channels() const { return channels_; }

private:
    void addLayer(Eigen::Index inputs, Eigen::Index outputs, Random& random) {
        weights_.emplace_back(inputs, outputs, 1 / std::sqrt(inputs), random);
        weights_.emplace_back(1, outputs, 0, random);
    }

    [[nodiscard]] at::Tensor layer(std::size_t index, const at::Tensor& inputs) const {
        return weights_[2 * index + 1].values.addmm(inputs, weights_[2 * index].values);
    }

    Eigen::Index channels_;
    Eigen::RowVectorXf centre_;
    Eigen::RowVectorXf scale_;
    std::vector<Weights> weights_;
};

/// People stand a little differently each day, so each window's channels are shifted at random as it is learned.
void shiftChannels(WindowTable& inputs, Eigen::Index channels, Random& random) {
    Eigen::RowVectorXf shift(channels);
    for (Eigen::Index row = 0; row < inputs.rows(); ++row) {
        for (float& value : shift) value = static_cast<float>(random.uniform(-0.5, 0.5));
        WindowTable::Map(&inputs(row, 0), windowPoses, channels).rowwise() += shift;
    }
}

void fit(SequenceNetwork& network, const TrainingSet& training, Random& random) {
    const int count = static_cast<int>(training.labels.size());
    const int updates = std::max(fewestUpdates, epochs * count / batchSize);
    WindowTable batch(batchSize, training.windows.cols());
    WindowTable targets(batchSize, training.classes);
    for (int update = 1; update <= updates; ++update) {
        training.checkCancelled();
        constexpr float smoothing = 0.1F;
        targets.fill(smoothing / static_cast<float>(training.classes));
        for (int row = 0; row < batchSize; ++row) {
            const int window = random.below(count);
            batch.row(row) = training.windows.row(window);
            targets(row, training.labels[window]) += 1 - smoothing;
        }
        WindowTable inputs = network.standardised(batch);
        shiftChannels(inputs, network.channels(), random);
        network.logOdds(inputs).mul(viewOf(targets)).sum().div(-batchSize).backward();
        const double done = static_cast<double>(update) / updates;
        network.descend(peakLearningRate * std::min(10 * done, 1.01 - done), update);
    }
}

}  // namespace

SIGHTLINE_MODULE_EXPORT void trainSequenceNetwork(const TrainingSet& training, Classifier& classifier) {
    // Folds run side by side, and sums taken on one thread do not depend on how many there are.
    at::set_num_threads(1);
    openblas_set_num_threads(1);
    Random random(training.seed);
    const auto network = std::make_shared<SequenceNetwork>(training, random);
    fit(*network, training, random);
    classifier.odds = [network](const WindowTable& windows) -> WindowTable {
        const at::NoGradGuard noGradients;
        at::init_num_threads();
        WindowTable inputs = network->standardised(windows);
        const at::Tensor odds = network->logOdds(inputs).exp();
        return WindowTable::Map(odds.data_ptr<float>(), odds.size(0), odds.size(1));
    };
}

}  // namespace sightline
