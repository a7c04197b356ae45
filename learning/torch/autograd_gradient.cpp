// PPO's networks and loss on torch::nn and autograd. Change the loss here, and train with --learner autograd.
#include "learning/ppo/ppo_gradient.h"

#include "core/process/module.h"

// First, or Clang meets a vector of this type before its definition in libtorch 1.13's other headers.
#include <ATen/core/ivalue.h>

#include <ATen/Parallel.h>
#include <torch/cuda.h>
#include <torch/nn/modules/activation.h>
#include <torch/nn/modules/container/sequential.h>
#include <torch/nn/modules/linear.h>
#include <torch/nn/modules/rnn.h>
#include <torch/utils.h>

#include <mutex>

extern "C" void openblas_set_num_threads(int threads);  // NOLINT(readability-identifier-naming): OpenBLAS's own name.

namespace sightline {
namespace {

using torch::Tensor;

/// Every tensor is [runs, steps, …]: runs of consecutive steps, which without memory are one step long.
struct Minibatch {
    Tensor observations, actions, logProbabilities, advantages, returns;
    /// What the networks remembered before each step when it was played.
    Tensor actorMemory, criticMemory;
    /// Whether a step is the same agent's next after the one before it in its run.
    Tensor continues;
};

/// The twin of runNetwork, which plays it without libtorch.
struct Network : torch::nn::Module {
    explicit Network(const NetworkShape& shape) {
        if (shape.memory > 0) gru = register_module("gru", torch::nn::GRUCell(shape.inputs(), shape.memory));
        int inputs = shape.inputs() + shape.memory;
        for (const int outputs : std::span(shape.widths).subspan(1)) {
            if (!layers->is_empty()) layers->push_back(torch::nn::ReLU());
            layers->push_back(torch::nn::Linear(inputs, outputs));
            inputs = outputs;
        }
        register_module("layers", layers);
    }

    Tensor forward(const Tensor& observations, const Tensor& playedMemory, const Tensor& continues) {
        if (!gru) return layers->forward(observations);
        std::vector<Tensor> memories;
        Tensor memory = playedMemory.select(1, 0);
        for (int step = 0; step < observations.size(1); ++step) {
            memory = torch::where(continues.select(1, step), memory, playedMemory.select(1, step));
            memory = gru->forward(observations.select(1, step), memory);
            memories.push_back(memory);
        }
        return layers->forward(torch::cat({observations, torch::stack(memories, 1)}, -1));
    }

    /// In the order of the flat parameters.
    [[nodiscard]] std::vector<Tensor> flatOrder() const {
        std::vector<Tensor> all = layers->parameters();
        if (gru) all.insert(all.begin(), {gru->weight_ih, gru->bias_ih, gru->weight_hh, gru->bias_hh});
        return all;
    }

    torch::nn::GRUCell gru = nullptr;
    torch::nn::Sequential layers;
};

struct Agent : torch::nn::Module {
    explicit Agent(const ActorCritic& layout)
        : actor(register_module("actor", std::make_shared<Network>(layout.actor))),
          logStd(register_parameter("log_std", torch::zeros(layout.actor.outputs()))),
          critic(register_module("critic", std::make_shared<Network>(layout.critic))) {}

    std::shared_ptr<Network> actor;
    Tensor logStd;
    std::shared_ptr<Network> critic;
};

Tensor ppoLoss(Agent& agent, const Minibatch& batch, const PpoSettings& settings, PpoHealth& health) {
    const Tensor means = agent.actor->forward(batch.observations, batch.actorMemory, batch.continues);
    const Tensor values = agent.critic->forward(batch.observations, batch.criticMemory, batch.continues).squeeze(-1);

    const Tensor noise = (batch.actions - means) / agent.logStd.exp();
    const Tensor logProbabilities = -(noise.square() / 2 + agent.logStd).sum(-1);
    const Tensor logRatio = logProbabilities - batch.logProbabilities;
    const Tensor ratio = logRatio.exp();
    const Tensor clippedRatio = ratio.clamp(1 - settings.clip, 1 + settings.clip);

    const Tensor policyLoss = -torch::minimum(ratio * batch.advantages, clippedRatio * batch.advantages).mean();
    const Tensor valueLoss = (values - batch.returns).square().mean() / 2;
    const Tensor entropy = (agent.logStd + unitGaussianEntropy).sum();

    health.policyLoss += policyLoss.item<double>();
    health.valueLoss += valueLoss.item<double>();
    health.entropy += entropy.item<double>();
    health.kl += (ratio - 1 - logRatio).mean().item<double>();
    health.clipFraction += (ratio != clippedRatio).to(torch::kFloat).mean().item<double>();

    return policyLoss + valueLoss - settings.entropyWeight * entropy;
}

// The rest carries numbers between the engine's arrays and tensors.

template <typename Value>
Tensor viewOf(std::span<const Value> values) {
    const auto options = torch::dtype<Value>();
    // libtorch has no read-only tensors.
    return torch::from_blob(const_cast<Value*>(values.data()), {std::ssize(values)}, options);
}

Minibatch gather(const Rollout& rollout, std::span<const Row> rows, int steps, torch::Device device) {
    const Tensor picked = viewOf(rows).view({-1, steps});
    const auto column = [&](const std::vector<float>& values) { return viewOf<float>(values).take(picked).to(device); };
    const auto table = [&](const std::vector<float>& values) {
        if (values.empty()) return Tensor();
        return viewOf<float>(values).view({std::ssize(rollout.rewards), -1}).index({picked}).to(device);
    };
    Tensor continues = viewOf<Row>(rollout.next).take(picked).roll(1, 1) == picked;
    continues.select(1, 0).fill_(false);
    return {.observations = table(rollout.observations),
            .actions = table(rollout.actions),
            .logProbabilities = column(rollout.logProbabilities),
            .advantages = column(rollout.advantages),
            .returns = column(rollout.returns),
            .actorMemory = table(rollout.actorMemory),
            .criticMemory = table(rollout.criticMemory),
            .continues = continues.unsqueeze(-1).to(device)};
}

class AutogradGradient final : public PpoGradient {
public:
    AutogradGradient(const ActorCritic& layout, const PpoSettings& settings) : settings_(settings), agent_(layout) {
        agent_.to(device_);
        parameters_ = agent_.actor->flatOrder();
        parameters_.push_back(agent_.logStd);
        for (const Tensor& parameter : agent_.critic->flatOrder()) parameters_.push_back(parameter);
        std::size_t count = 0;
        for (const Tensor& parameter : agent_.parameters()) count += parameter.numel();
        if (count != layout.size) throw std::logic_error("the torch networks and NetworkShape differ in size");
    }

    void compute(std::span<const float> model, const Rollout& rollout, std::span<const Row> rows,
                 std::span<float> gradient, PpoHealth& health) override {
        forEachParameter(viewOf(model), [](Tensor& parameter, const Tensor& flat) { parameter.copy_(flat); });
        agent_.zero_grad();
        const Minibatch batch = gather(rollout, rows, settings_.memory > 0 ? settings_.sequence : 1, device_);
        ppoLoss(agent_, batch, settings_, health).backward();
        forEachParameter(viewOf<float>(gradient), [](Tensor& parameter, const Tensor& flat) {
            // A parameter that the loss leaves out has no gradient.
            flat.copy_(parameter.grad().defined() ? parameter.grad() : torch::zeros_like(parameter));
        });
    }

private:
    /// Pairs each parameter with its part of `flat`, where weights are inputs x outputs: the transpose of torch's.
    template <typename Visit>
    void forEachParameter(const Tensor& flat, Visit visit) {
        const torch::NoGradGuard noGradient;
        std::int64_t start = 0;
        for (Tensor& parameter : parameters_) {
            visit(parameter, flat.narrow(0, start, parameter.numel()).view(parameter.t().sizes()).t());
            start += parameter.numel();
        }
    }

    PpoSettings settings_;
    torch::Device device_ = torch::cuda::is_available() ? torch::kCUDA : torch::kCPU;
    Agent agent_;
    std::vector<Tensor> parameters_;
};

}  // namespace

SIGHTLINE_MODULE_EXPORT PpoGradient* sightlineNewAutogradGradient(const ActorCritic& layout,
                                                                  const PpoSettings& settings) {
    // Devices are the unit of parallel work. Threads inside one product would make sums depend on their number.
    static std::once_flag once;
    std::call_once(once, [] {
        at::set_num_threads(1);
        openblas_set_num_threads(1);
    });
    return new AutogradGradient(layout, settings);
}

}  // namespace sightline
