#include "learning/network/network.h"

#include "core/arithmetic/random.h"
#include "learning/network/kernels.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sightline {

std::size_t NetworkShape::parameterCount() const {
    std::size_t count = 0;
    for (std::size_t layer = 1; layer < widths.size(); ++layer)
        count += static_cast<std::size_t>(widths[layer - 1] + 1) * widths[layer];
    return count;
}

NetworkShape networkShape(int inputs, int hiddenUnits, int hiddenLayers, int outputs) {
    NetworkShape shape{std::vector<int>(hiddenLayers + 2, hiddenUnits)};
    shape.widths.front() = inputs;
    shape.widths.back() = outputs;
    return shape;
}

std::vector<Layer> layersOf(const NetworkShape& shape) {
    std::vector<Layer> layers;
    layers.reserve(shape.widths.size());
    std::size_t start = 0;
    for (std::size_t index = 1; index < shape.widths.size(); ++index) {
        const int inputs = shape.widths[index - 1];
        const int outputs = shape.widths[index];
        layers.push_back({inputs, outputs, start, start + static_cast<std::size_t>(inputs) * outputs});
        start = layers.back().biases + outputs;
    }
    return layers;
}

void initialiseNetwork(const NetworkShape& shape, float outputGain, Random& random, std::span<float> parameters) {
    const std::vector<Layer> layers = layersOf(shape);
    for (const Layer& layer : layers) {
        const double gain = &layer == &layers.back() ? outputGain : std::sqrt(2.0);
        // He's weights for a few raw inputs give activations so large that PPO's steps overshoot.
        const int fanIn = std::max(layer.inputs, std::min(layer.outputs, 64));
        for (std::size_t index = layer.weights; index < layer.biases; ++index)
            parameters[index] = static_cast<float>(random.normal() * gain / std::sqrt(fanIn));
        std::ranges::fill(parameters.subspan(layer.biases, layer.outputs), 0.0F);
    }
}

void runNetwork(const NetworkShape& shape, std::span<const float> parameters, std::span<const float> inputs,
                std::vector<float>& outputs) {
    // Few enough rows for a block's activations to stay in the first-level cache.
    constexpr std::size_t blockRows = 16;
    thread_local std::array<std::vector<float>, 2> hidden;
    for (std::vector<float>& activations : hidden)
        activations.resize(std::max(activations.size(), blockRows * std::ranges::max(shape.widths)));

    const std::vector<Layer> layers = layersOf(shape);
    const std::size_t rows = inputs.size() / shape.inputs();
    outputs.resize(rows * shape.outputs());
    for (std::size_t first = 0; first < rows; first += blockRows) {
        const float* from = &inputs[first * shape.inputs()];
        for (std::size_t index = 0; index < layers.size(); ++index) {
            const Layer& layer = layers[index];
            const bool last = index + 1 == layers.size();
            float* to = last ? &outputs[first * shape.outputs()] : hidden[index % 2].data();
            denseLayer({.in = from,
                        .weights = &parameters[layer.weights],
                        .biases = &parameters[layer.biases],
                        .out = to,
                        .rows = std::min(blockRows, rows - first),
                        .inputs = static_cast<std::size_t>(layer.inputs),
                        .outputs = static_cast<std::size_t>(layer.outputs),
                        .rectify = !last});
            from = to;
        }
    }
}

}  // namespace sightline
