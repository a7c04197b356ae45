#include "learning/network/backprop.h"

#include "learning/network/kernels.h"

#include <algorithm>
#include <array>

namespace sightline {
namespace {

constexpr int widestVector = 16;

constexpr auto rowOfOnes = [] {
    std::array<float, Backprop::blockRows> ones{};
    ones.fill(1);
    return ones;
}();

}  // namespace

Backprop::Backprop(const NetworkShape& shape) {
    for (const Layer& layer : layersOf(shape)) {
        Work& work = layers_.emplace_back(Work{layer, layer.outputs < std::min(widestVector, layer.inputs)});
        work.transposedWeights.atLeast(layer.biases - layer.weights);
        if (work.narrow) work.transposedGradient.atLeast(layer.biases - layer.weights);
        work.out.atLeast(blockRows * layer.outputs);
        work.outGradient.atLeast(blockRows * layer.outputs);
    }
}

void Backprop::begin(const float* parameters, float* gradient) {
    parameters_ = parameters;
    gradient_ = gradient;
    firstBlock_ = true;
    for (std::size_t index = 1; index < layers_.size(); ++index) {
        const Layer& layer = layers_[index].layer;
        transpose(parameters + layer.weights, layer.inputs, layer.outputs, layers_[index].transposedWeights.data());
    }
}

const float* Backprop::forward(const float* inputs, std::size_t rows) {
    inputs_ = inputs;
    rows_ = rows;
    for (Work& work : layers_) {
        runLayer(work.layer, parameters_, inputs, rows, &work != &layers_.back(), work.out.data());
        inputs = work.out.data();
    }
    return inputs;
}

void Backprop::backward(const float* outputGradient) {
    for (std::size_t index = layers_.size() - 1; index > 0; --index) {
        const Work& work = layers_[index];
        const Work& before = layers_[index - 1];
        const std::size_t outputs = work.layer.outputs;
        addParameterGradients(work, before.out.data(), outputGradient);
        multiply({.left = {outputGradient, outputs},
                  .right = work.transposedWeights.data(),
                  .out = before.outGradient.data(),
                  .rows = rows_,
                  .depth = outputs,
                  .columns = static_cast<std::size_t>(work.layer.inputs),
                  .gate = before.out.data()});
        outputGradient = before.outGradient.data();
    }
    addParameterGradients(layers_.front(), inputs_, outputGradient);
    firstBlock_ = false;
}

void Backprop::addParameterGradients(const Work& work, const float* in, const float* outGradient) const {
    // sum += firstᵀ * second, where both have a row for each step.
    const auto add = [&](float* sum, const float* first, std::size_t firstWidth, const float* second,
                         std::size_t secondWidth) {
        multiply({.left = {first, 1, firstWidth},
                  .right = second,
                  .out = sum,
                  .rows = firstWidth,
                  .depth = rows_,
                  .columns = secondWidth,
                  .start = firstBlock_ ? nullptr : sum,
                  .startStride = secondWidth});
    };
    const Layer& layer = work.layer;
    if (work.narrow) {
        add(work.transposedGradient.data(), outGradient, layer.outputs, in, layer.inputs);
    } else {
        add(gradient_ + layer.weights, in, layer.inputs, outGradient, layer.outputs);
    }
    add(gradient_ + layer.biases, rowOfOnes.data(), 1, outGradient, layer.outputs);
}

void Backprop::finish() const {
    for (const Work& work : layers_) {
        const Layer& layer = work.layer;
        if (work.narrow)
            transpose(work.transposedGradient.data(), layer.outputs, layer.inputs, gradient_ + layer.weights);
    }
}

}  // namespace sightline
