#include "learning/network/network.h"

#include "core/arithmetic/random.h"
#include "learning/network/aligned_floats.h"
#include "learning/network/kernels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

namespace sightline {
namespace {

Layer layerAt(std::size_t start, int inputs, int outputs) {
    return {inputs, outputs, start, start + static_cast<std::size_t>(inputs) * outputs};
}

template <typename Visit>
void forEachLayer(const NetworkShape& shape, Visit visit) {
    std::size_t start = gruOf(shape).fromMemory.end();
    for (std::size_t index = 0; index + 1 < shape.widths.size(); ++index) {
        const int inputs = shape.widths[index] + (index == 0 ? shape.memory : 0);
        const Layer layer = layerAt(start, inputs, shape.widths[index + 1]);
        visit(layer, index + 2 == shape.widths.size());
        start = layer.end();
    }
}

void initialiseLayer(const Layer& layer, double gain, Random& random, std::span<float> parameters) {
    // He's weights for a few raw inputs give activations so large that PPO's steps overshoot.
    const int fanIn = std::max(layer.inputs, std::min(layer.outputs, 64));
    for (std::size_t index = layer.weights; index < layer.biases; ++index)
        parameters[index] = static_cast<float>(random.normal() * gain / std::sqrt(fanIn));
    std::ranges::fill(parameters.subspan(layer.biases, layer.outputs), 0.0F);
}

float logistic(float value) {
    return 1 / (1 + std::exp(-value));
}

/// Moves `memory` on, and returns rows of the inputs followed by the new memory.
const float* runGru(const NetworkShape& shape, const float* parameters, const float* inputs, std::size_t rows,
                    float* memory) {
    const std::size_t units = shape.memory;
    thread_local std::array<AlignedFloats, 3> scratch;
    float* fromInputs = scratch[0].atLeast(rows * 3 * units);
    float* fromMemory = scratch[1].atLeast(rows * 3 * units);
    float* joined = scratch[2].atLeast(rows * (shape.inputs() + units));
    const GruLayers gru = gruOf(shape);
    runLayer(gru.fromInputs, parameters, inputs, rows, false, fromInputs);
    runLayer(gru.fromMemory, parameters, memory, rows, false, fromMemory);
    for (std::size_t row = 0; row < rows; ++row, fromInputs += 3 * units, fromMemory += 3 * units, memory += units) {
        for (std::size_t unit = 0; unit < units; ++unit) {
            const float reset = logistic(fromInputs[unit] + fromMemory[unit]);
            const float kept = logistic(fromInputs[units + unit] + fromMemory[units + unit]);
            const float candidate = std::tanh(fromInputs[2 * units + unit] + reset * fromMemory[2 * units + unit]);
            memory[unit] = candidate + kept * (memory[unit] - candidate);
        }
        joined = std::copy_n(inputs + row * shape.inputs(), shape.inputs(), joined);
        joined = std::copy_n(memory, units, joined);
    }
    return scratch[2].data();
}

}  // namespace

std::size_t NetworkShape::parameterCount() const {
    return widths.size() < 2 ? 0 : layersOf(*this).back().end();
}

NetworkShape networkShape(int inputs, int hiddenUnits, int hiddenLayers, int outputs, int memory) {
    NetworkShape shape{std::vector<int>(hiddenLayers + 2, hiddenUnits), memory};
    shape.widths.front() = inputs;
    shape.widths.back() = outputs;
    return shape;
}

std::vector<Layer> layersOf(const NetworkShape& shape) {
    std::vector<Layer> layers;
    forEachLayer(shape, [&](const Layer& layer, bool) { layers.push_back(layer); });
    return layers;
}

GruLayers gruOf(const NetworkShape& shape) {
    const Layer fromInputs = layerAt(0, shape.inputs(), 3 * shape.memory);
    return {fromInputs, layerAt(fromInputs.end(), shape.memory, 3 * shape.memory)};
}

void initialiseNetwork(const NetworkShape& shape, float outputGain, Random& random, std::span<float> parameters) {
    const GruLayers gru = gruOf(shape);
    initialiseLayer(gru.fromInputs, 1, random, parameters);
    initialiseLayer(gru.fromMemory, 1, random, parameters);
    // Units start by keeping most of what they hold, or nothing would last long enough to be found useful.
    std::ranges::fill(parameters.subspan(gru.fromMemory.biases + shape.memory, shape.memory), 1.0F);
    forEachLayer(shape, [&](const Layer& layer, bool last) {
        initialiseLayer(layer, last ? outputGain : std::sqrt(2.0), random, parameters);
    });
}

void runLayer(const Layer& layer, const float* parameters, const float* in, std::size_t rows, bool rectify,
              float* out) {
    const std::size_t inputs = layer.inputs;
    multiply({.left = {in, inputs},
              .right = parameters + layer.weights,
              .out = out,
              .rows = rows,
              .depth = inputs,
              .columns = static_cast<std::size_t>(layer.outputs),
              .start = parameters + layer.biases,
              .rectify = rectify});
}

void runNetwork(const NetworkShape& shape, std::span<const float> parameters, std::span<const float> inputs,
                std::vector<float>& outputs, std::span<float> memory) {
    // Few enough rows for a block's activations to stay in the first-level cache.
    constexpr std::size_t blockRows = 24;
    thread_local std::array<AlignedFloats, 2> hidden;
    const std::size_t rows = inputs.size() / shape.inputs();
    if (memory.size() != rows * shape.memory) throw std::logic_error("a recurrent network needs memory for each row");
    outputs.resize(rows * shape.outputs());
    for (std::size_t first = 0; first < rows; first += blockRows) {
        const std::size_t count = std::min(blockRows, rows - first);
        const float* from = &inputs[first * shape.inputs()];
        if (shape.memory > 0) from = runGru(shape, parameters.data(), from, count, &memory[first * shape.memory]);
        std::size_t turn = 0;
        forEachLayer(shape, [&](const Layer& layer, bool last) {
            float* to = last ? &outputs[first * shape.outputs()] : hidden[turn++ % 2].atLeast(count * layer.outputs);
            runLayer(layer, parameters.data(), from, count, !last, to);
            from = to;
        });
    }
}

}  // namespace sightline
