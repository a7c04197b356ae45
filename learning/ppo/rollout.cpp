#include "learning/ppo/rollout.h"

#include "core/arithmetic/random.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sightline {
namespace {

/// Standard normals by Marsaglia's polar method, which gives two for one logarithm and needs no sine.
void drawNormals(Random& random, std::span<float> normals) {
    for (std::size_t index = 0; index < normals.size();) {
        const auto x = static_cast<float>(random.uniform(-1, 1));
        const auto y = static_cast<float>(random.uniform(-1, 1));
        const float square = x * x + y * y;
        if (square >= 1 || square == 0) continue;
        const float scale = std::sqrt(-2 * std::log(square) / square);
        normals[index++] = x * scale;
        if (index < normals.size()) normals[index++] = y * scale;
    }
}

std::span<float> rowsOf(std::vector<float>& table, std::size_t width, std::size_t first, std::size_t count) {
    return std::span(table).subspan(first * width, count * width);
}

}  // namespace

/// Plays a frame of every environment in each turn, so that the networks see all their agents at once.
class Collector {
public:
    Collector(const TaskShape& task, const PpoSettings& settings, std::span<const float> model, Random& random,
              Rollout& rollout)
        : task_(task),
          layout_(task, settings),
          memory_(settings.memory),
          model_(model),
          random_(random),
          rollout_(rollout) {
        for (const float logStd : model.subspan(layout_.logStdStart, task.actions)) {
            deviations_.push_back(std::exp(logStd));
            logStdSum_ += logStd;
        }
    }

    void run(std::span<RunningEnvironment> environments, std::size_t steps, const Progress& progress) {
        std::vector<Seat> seats;
        for (RunningEnvironment& running : environments)
            seats.push_back({running.environment_.get(), &running.log_, (steps - 1) / environments.size() + 1});
        resizeRollout(steps);
        rollout_.rewardTermSums.assign(task_.rewardTerms, 0);

        std::size_t end = 0;
        while (end < steps) {
            progress.throwIfCancelled();
            const std::size_t first = end;
            std::size_t playing = 0;
            for (; playing < seats.size() && end < steps; ++playing) end = observe(seats[playing], end);
            act(first, end - first);
            for (Seat& seat : std::span(seats).first(playing)) step(seat, first);
            std::erase_if(seats, [](const Seat& seat) { return seat.stepsLeft == 0; });
        }
        for (Seat& seat : seats) endStretch(seat);
        resizeRollout(end);
    }

private:
    /// An environment's part in this rollout.
    struct Seat {
        Environment* environment = nullptr;
        EpisodeLog* log = nullptr;
        std::size_t stepsLeft = 0;
        std::size_t agents = 0;
        /// The first rows of the frame being played, and of the one whose successor is not yet known.
        std::size_t frame = 0;
        Row lastFrame = noRow;
    };

    void resizeRollout(std::size_t steps) {
        rollout_.observations.resize(steps * task_.observations);
        rollout_.actions.resize(steps * task_.actions);
        rollout_.actorMemory.resize(steps * memory_);
        rollout_.criticMemory.resize(steps * memory_);
        rollout_.next.resize(steps);
        for (auto* column : {&rollout_.logProbabilities, &rollout_.rewards, &rollout_.values, &rollout_.nextValues})
            column->resize(steps);
    }

    /// Starts a frame at `row`, and returns the row after it.
    std::size_t observe(Seat& seat, std::size_t row) {
        EpisodeLog& log = *seat.log;
        if (seat.environment->outOfTime()) {
            log = {random_.bits()};
            seat.environment->reset(log.seed);
        }
        seat.agents = seat.environment->agents();
        seat.frame = row;
        if (row + seat.agents > rollout_.steps()) resizeRollout(row + seat.agents);
        seat.environment->observe(rowsOf(rollout_.observations, task_.observations, row, seat.agents));
        if (memory_ > 0) {
            log.actorMemory.resize(seat.agents * memory_);
            log.criticMemory.resize(seat.agents * memory_);
            std::ranges::copy(log.actorMemory, &rollout_.actorMemory[row * memory_]);
            std::ranges::copy(log.criticMemory, &rollout_.criticMemory[row * memory_]);
        }
        return row + seat.agents;
    }

    /// Values the observations of these rows, and draws their actions from the actor's Gaussians.
    void act(std::size_t first, std::size_t count) {
        const std::span observations = rowsOf(rollout_.observations, task_.observations, first, count);
        const std::span actorMemory = rowsOf(rollout_.actorMemory, memory_, first, count);
        const std::span criticMemory = rowsOf(rollout_.criticMemory, memory_, first, count);
        actorMemory_.assign(actorMemory.begin(), actorMemory.end());
        criticMemory_.assign(criticMemory.begin(), criticMemory.end());
        const std::span actions = rowsOf(rollout_.actions, task_.actions, first, count);
        drawNormals(random_, actions);
        runNetwork(layout_.actor, model_, observations, means_, actorMemory_);
        runNetwork(layout_.critic, model_.subspan(layout_.criticStart), observations, values_, criticMemory_);

        for (std::size_t index = 0, cell = 0; index < count; ++index) {
            float logProbability = -logStdSum_;
            for (const float deviation : deviations_) {
                logProbability -= actions[cell] * actions[cell] / 2;
                actions[cell] = means_[cell] + deviation * actions[cell];
                ++cell;
            }
            rollout_.logProbabilities[first + index] = logProbability;
            rollout_.values[first + index] = values_[index];
        }
    }

    /// `first` is the first row of this turn.
    void step(Seat& seat, std::size_t first) {
        const std::span actions = rowsOf(rollout_.actions, task_.actions, seat.frame, seat.agents);
        terms_.resize(seat.agents * task_.rewardTerms);
        seat.environment->step(actions, terms_);
        for (const float action : actions) seat.log->actions.push_back(action);
        if (memory_ > 0) {
            const std::size_t place = seat.frame - first;
            std::ranges::copy(rowsOf(actorMemory_, memory_, place, seat.agents), seat.log->actorMemory.begin());
            std::ranges::copy(rowsOf(criticMemory_, memory_, place, seat.agents), seat.log->criticMemory.begin());
        }

        const float* term = terms_.data();
        for (std::size_t agent = 0; agent < seat.agents; ++agent) {
            const std::size_t row = seat.frame + agent;
            rollout_.rewards[row] = std::accumulate(term, term + task_.rewardTerms, 0.0F);
            for (double& sum : rollout_.rewardTermSums) sum += *term++;
            if (seat.lastFrame != noRow) link(seat.lastFrame + agent, static_cast<Row>(row), rollout_.values[row]);
        }
        seat.lastFrame = static_cast<Row>(seat.frame);
        seat.stepsLeft -= std::min(seat.agents, seat.stepsLeft);
        if (seat.stepsLeft == 0 || seat.environment->outOfTime()) endStretch(seat);
    }

    /// No step will follow the last frame, so the critic is asked what its future is worth.
    void endStretch(Seat& seat) {
        if (seat.lastFrame == noRow) return;
        std::vector<float> observations(seat.agents * task_.observations);
        seat.environment->observe(observations);
        std::vector<float> memory = seat.log->criticMemory;
        runNetwork(layout_.critic, model_.subspan(layout_.criticStart), observations, values_, memory);
        for (std::size_t agent = 0; agent < seat.agents; ++agent) link(seat.lastFrame + agent, noRow, values_[agent]);
        seat.lastFrame = noRow;
    }

    void link(std::size_t row, Row next, float nextValue) {
        rollout_.next[row] = next;
        rollout_.nextValues[row] = nextValue;
    }

    TaskShape task_;
    ActorCritic layout_;
    std::size_t memory_;
    std::span<const float> model_;
    Random& random_;
    Rollout& rollout_;
    std::vector<float> deviations_;
    float logStdSum_ = 0;
    /// This turn's.
    std::vector<float> means_, values_, actorMemory_, criticMemory_, terms_;
};

RunningEnvironment::RunningEnvironment(std::unique_ptr<Environment> environment, const TaskShape& task, EpisodeLog log)
    : environment_(std::move(environment)), log_(std::move(log)) {
    environment_->reset(log_.seed);
    const std::size_t agents = environment_->agents();
    const std::size_t frame = agents * task.actions;
    std::vector<float> terms(agents * task.rewardTerms);
    for (std::size_t start = 0; start + frame <= log_.actions.size(); start += frame)
        environment_->step(std::span(log_.actions).subspan(start, frame), terms);
}

void collect(std::span<RunningEnvironment> environments, const TaskShape& task, const PpoSettings& settings,
             std::span<const float> model, std::size_t steps, Random& random, Rollout& rollout,
             const Progress& progress) {
    Collector(task, settings, model, random, rollout).run(environments, steps, progress);
    estimateAdvantages(settings, rollout);
}

void estimateAdvantages(const PpoSettings& settings, Rollout& rollout) {
    const auto discount = static_cast<float>(settings.discount);
    const auto decay = static_cast<float>(settings.discount * settings.gaeLambda);
    rollout.advantages.resize(rollout.steps());
    rollout.returns.resize(rollout.steps());
    for (std::size_t row = rollout.steps(); row-- > 0;) {
        const float surprise = rollout.rewards[row] + discount * rollout.nextValues[row] - rollout.values[row];
        const Row next = rollout.next[row];
        rollout.advantages[row] = surprise + (next == noRow ? 0 : decay * rollout.advantages[next]);
        rollout.returns[row] = rollout.advantages[row] + rollout.values[row];
    }
}

}  // namespace sightline
