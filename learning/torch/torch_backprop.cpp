#include "learning/network/backprop.h"

#include "core/process/module.h"

#include <ATen/CPUFunctions.h>
#include <ATen/Parallel.h>
#include <ATen/ops/from_blob.h>
#include <c10/core/InferenceMode.h>

#include <algorithm>
#include <mutex>

extern "C" void openblas_set_num_threads(int threads);  // NOLINT(readability-identifier-naming): OpenBLAS's own name.

namespace sightline {
namespace {

/// At these sizes a call into libtorch costs as much as its arithmetic. So every tensor is made once, the backward pass
/// is written out instead of recorded by autograd, and the CPU kernels are called without the dispatcher.
class TorchBackprop final : public Backprop {
public:
    explicit TorchBackprop(const BackpropBuffers& buffers) {
        const c10::InferenceMode noAutograd;
        const auto zeros = [&](int columns) {
            return at::from_blob(storage_.emplace_back(static_cast<std::size_t>(buffers.rows) * columns).data(),
                                 {buffers.rows, columns});
        };
        const at::Tensor ones = zeros(1).fill_(1);
        onesRow_ = ones.view({1, buffers.rows});
        at::Tensor in = at::from_blob(buffers.inputs, {buffers.rows, buffers.layers.front().inputs});
        for (const Layer& layer : buffers.layers) {
            Tensors& tensors = layers_.emplace_back();
            tensors.in = in;
            tensors.inTransposed = in.t();
            tensors.weights = at::from_blob(buffers.parameters + layer.weights, {layer.inputs, layer.outputs});
            tensors.weightsTransposed = tensors.weights.t();
            tensors.biases = at::from_blob(buffers.parameters + layer.biases, {layer.outputs});
            tensors.weightGradient = at::from_blob(buffers.gradient + layer.weights, {layer.inputs, layer.outputs});
            tensors.biasGradient = at::from_blob(buffers.gradient + layer.biases, {1, layer.outputs});
            tensors.out = zeros(layer.outputs);
            tensors.outGradient = zeros(layer.outputs);
            in = tensors.out;
        }
    }

    std::span<const float> forward() override {
        const c10::InferenceMode noAutograd;
        for (Tensors& layer : layers_) {
            at::cpu::addmm_out(layer.out, layer.biases, layer.in, layer.weights);
            if (&layer != &layers_.back()) at::cpu::clamp_min_(layer.out, 0);
        }
        const at::Tensor& out = layers_.back().out;
        return {out.data_ptr<float>(), static_cast<std::size_t>(out.numel())};
    }

    void backward(std::span<const float> outputGradient) override {
        const c10::InferenceMode noAutograd;
        std::ranges::copy(outputGradient, layers_.back().outGradient.data_ptr<float>());
        for (std::size_t index = layers_.size(); index-- > 0;) {
            Tensors& layer = layers_[index];
            at::cpu::mm_out(layer.weightGradient, layer.inTransposed, layer.outGradient);
            at::cpu::mm_out(layer.biasGradient, onesRow_, layer.outGradient);
            if (index > 0) {
                at::Tensor& inGradient = layers_[index - 1].outGradient;
                at::cpu::mm_out(inGradient, layer.outGradient, layer.weightsTransposed);
                at::cpu::threshold_backward_out(inGradient, inGradient, layer.in, 0);
            }
        }
    }

private:
    struct Tensors {
        at::Tensor in, inTransposed, weights, weightsTransposed, biases, out;
        at::Tensor weightGradient, biasGradient, outGradient;
    };

    std::vector<std::vector<float>> storage_;
    std::vector<Tensors> layers_;
    at::Tensor onesRow_;
};

}  // namespace

SIGHTLINE_MODULE_EXPORT Backprop* sightlineNewBackprop(const BackpropBuffers& buffers) {
    // Devices are the unit of parallel work. Threads inside one product would make sums depend on their number.
    static std::once_flag once;
    std::call_once(once, [] {
        at::set_num_threads(1);
        openblas_set_num_threads(1);
    });
    return new TorchBackprop(buffers);
}

}  // namespace sightline
