#include "study/design/trial_order.h"

#include <algorithm>
#include <numeric>

#include "core/arithmetic/random.h"

namespace sightline::study {
namespace {

enum class Draw { Labels, Rows, Sides, Practice };

Random randomFor(const Design& design, SeatId seat, Draw draw, int index) {
    const std::uint64_t stationSeed = Random(design.seed, seat.station).bits();
    return Random(Random(stationSeed, static_cast<std::uint64_t>(draw)).bits(), index);
}

std::vector<int> shuffledIndices(std::size_t count, Random& random) {
    std::vector<int> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    random.shuffle(indices);
    return indices;
}

std::vector<Trial> trialsOfOneRound(const Design& design) {
    const int conditions = static_cast<int>(design.conditions.size());
    std::vector<Trial> trials;
    for (int excerpt = 0; excerpt < static_cast<int>(design.excerpts.size()); ++excerpt) {
        for (int first = 0; first < conditions; ++first) {
            if (design.method == Method::Ratings) {
                trials.push_back({excerpt, first});
            } else if (design.pairing == Pairing::All || first == 0) {
                for (int second = first + 1; second < conditions; ++second) trials.push_back({excerpt, first, second});
            }
        }
    }
    return trials;
}

/// Row 0 of a Williams square is 0, 1, n−1, 2, n−2, …, and the other rows add their number.
int williamsEntry(int row, int column, int size) {
    return (row + (column % 2 == 1 ? (column + 1) / 2 : size - column / 2)) % size;
}

/// Sides follow the parity of shuffled ranks, which puts each condition on each side about equally often.
void drawSides(std::vector<Trial>& trials, const Design& design, SeatId seat) {
    Random random = randomFor(design, seat, Draw::Sides, seat.number / 2);
    const std::vector<int> conditionRank = shuffledIndices(design.conditions.size(), random);
    const std::vector<int> excerptRank = shuffledIndices(design.excerpts.size(), random);
    for (Trial& trial : trials) {
        const int left = conditionRank[trial.left];
        const int right = conditionRank[trial.right];
        const int parity = left + right + (left < right ? 1 : 0) + excerptRank[trial.excerpt] + seat.number;
        if (parity % 2 == 1) std::swap(trial.left, trial.right);
    }
}

}  // namespace

int trialCount(const Design& design) {
    return static_cast<int>(trialsOfOneRound(design).size()) * design.repeats;
}

std::vector<Trial> trialOrder(const Design& design, SeatId seat) {
    std::vector<Trial> trials = trialsOfOneRound(design);
    const int size = static_cast<int>(trials.size());
    if (size == 0) return {};
    const bool pairs = design.method == Method::Pairs;
    if (pairs) drawSides(trials, design, seat);

    std::vector<Trial> order;
    Random practice = randomFor(design, seat, Draw::Practice, seat.number);
    const std::vector<int> practised = shuffledIndices(size, practice);
    for (int i = 0; i < design.practiceTrials; ++i) {
        Trial& trial = order.emplace_back(trials[practised[i % size]]);
        trial.practice = true;
        if (pairs && practice.chance(0.5)) std::swap(trial.left, trial.right);
    }

    const int couple = seat.number / 2;
    Random labels = randomFor(design, seat, Draw::Labels, couple / size);
    Random rows = randomFor(design, seat, Draw::Rows, couple / size);
    for (int round = 0; round < design.repeats; ++round) {
        const std::vector<int> label = shuffledIndices(size, labels);
        const int row = shuffledIndices(size, rows)[couple % size];
        for (int position = 0; position < size; ++position) {
            const int column = seat.number % 2 == 0 ? position : size - 1 - position;
            Trial& trial = order.emplace_back(trials[label[williamsEntry(row, column, size)]]);
            if (pairs && round % 2 == 1) std::swap(trial.left, trial.right);
        }
    }
    return order;
}

double expectedMinutes(const Design& design) {
    constexpr double charactersPerSecond = 15;
    constexpr double secondsPerJudgement = 3;
    constexpr double secondsPerQuestion = 8;
    constexpr double secondsPerBreak = 30;
    const int trials = trialCount(design);
    const double judgements = static_cast<double>(design.scales.size()) + (design.method == Method::Pairs ? 1 : 0);
    const double perTrial = design.gapSeconds + design.clipSeconds + secondsPerJudgement * judgements;
    const int breaks = design.breakEvery > 0 ? std::max(trials - 1, 0) / design.breakEvery : 0;
    const double reading = static_cast<double>(design.consent.size() + design.instructions.size());
    return (reading / charactersPerSecond + secondsPerQuestion * static_cast<double>(design.questions.size()) +
            perTrial * (trials + design.practiceTrials) + secondsPerBreak * breaks) /
           60;
}

}  // namespace sightline::study
