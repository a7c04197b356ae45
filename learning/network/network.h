#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace sightline {

class Random;

/// A fully connected network with ReLU between its layers and a linear output.
/// Its parameters are one flat array: for each layer, the weights as inputs x outputs in row order, then the biases.
struct NetworkShape {
    std::vector<int> widths;  ///< Inputs first, outputs last.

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
};

NetworkShape networkShape(int inputs, int hiddenUnits, int hiddenLayers, int outputs);
std::vector<Layer> layersOf(const NetworkShape& shape);

/// He initialisation, with the last layer scaled by `outputGain`.
void initialiseNetwork(const NetworkShape& shape, float outputGain, Random& random, std::span<float> parameters);

/// Runs the network on each row of `inputs`. A row's result does not depend on the other rows.
void runNetwork(const NetworkShape& shape, std::span<const float> parameters, std::span<const float> inputs,
                std::vector<float>& outputs);

}  // namespace sightline
