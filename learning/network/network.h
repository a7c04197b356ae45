#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace sightline {

class Random;

/// A fully connected network with ReLU between its layers and a linear output.
/// Its parameters are one flat array: for each layer, the weights as inputs x outputs in row order, then the biases.
///
/// With `memory` it is recurrent. A GRU (Cho et al., 2014) of that many units then reads the inputs, and the first
/// layer reads the inputs followed by the GRU's new state. The GRU's parameters come first; see `gruOf`.
struct NetworkShape {
    std::vector<int> widths;  ///< Inputs first, outputs last.
    int memory = 0;

    [[nodiscard]] int inputs() const { return widths.front(); }
    [[nodiscard]] int outputs() const { return widths.back(); }
    [[nodiscard]] std::size_t parameterCount() const;
    bool operator==(const NetworkShape&) const = default;
};

/// Where one layer lies in the flat parameters.
struct Layer {
    int inputs = 0;
    int outputs = 0;
    std::size_t weights = 0;
    std::size_t biases = 0;

    [[nodiscard]] std::size_t end() const { return biases + outputs; }
};

/// The outputs of each are the reset gates, the update gates and the candidates, as in torch::nn::GRUCell.
struct GruLayers {
    Layer fromInputs;
    Layer fromMemory;
};

NetworkShape networkShape(int inputs, int hiddenUnits, int hiddenLayers, int outputs, int memory = 0);
/// The fully connected ones.
std::vector<Layer> layersOf(const NetworkShape& shape);
GruLayers gruOf(const NetworkShape& shape);

/// He initialisation, with the last layer scaled by `outputGain`.
void initialiseNetwork(const NetworkShape& shape, float outputGain, Random& random, std::span<float> parameters);

/// Runs the network on each row of `inputs`. A row's result does not depend on the other rows.
/// A recurrent network also moves each row of `memory` on by one step. Memory starts as zeros.
void runNetwork(const NetworkShape& shape, std::span<const float> parameters, std::span<const float> inputs,
                std::vector<float>& outputs, std::span<float> memory = {});

/// One layer on `rows` rows.
void runLayer(const Layer& layer, const float* parameters, const float* in, std::size_t rows, bool rectify, float* out);

}  // namespace sightline
