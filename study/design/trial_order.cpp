#include "study/design/trial_order.h"

#include <algorithm>
#include <numeric>

#include "core/arithmetic/random.h"
#include "study/design/questionnaire.h"

namespace sightline::study {
namespace {

enum class Draw { Labels, Rows, Sides, Practice, Checks, Excerpts };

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
            } else if (first == 0 || (design.method == Method::Pairs && design.pairing == Pairing::All)) {
                // As in P.910, a degradation study also shows the reference against itself.
                for (int second = design.method == Method::Degradation ? 0 : first + 1; second < conditions; ++second)
                    trials.push_back({excerpt, first, second});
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

std::vector<Trial> hazardOrder(const Design& design, SeatId seat) {
    const int conditions = static_cast<int>(design.conditions.size());
    const int excerpts = static_cast<int>(design.excerpts.size());
    const int practised = std::min(design.practiceTrials, excerpts);
    std::vector<Trial> tests;
    for (int excerpt = practised; excerpt < excerpts; ++excerpt) tests.push_back({excerpt});
    // Seats that make one Latin square share a deal, in which trials with and without a hazard are spread separately.
    randomFor(design, seat, Draw::Labels, seat.number / conditions).shuffle(tests);
    std::stable_partition(tests.begin(), tests.end(),
                          [&](const Trial& trial) { return design.excerpts[trial.excerpt].hasHazard(); });
    int turn = seat.number;
    for (Trial& trial : tests) trial.left = turn++ % conditions;
    randomFor(design, seat, Draw::Excerpts, seat.number).shuffle(tests);
    std::vector<Trial> order;
    order.reserve(excerpts);
    for (int i = 0; i < practised; ++i) order.push_back({i, (seat.number + i) % conditions, noCondition, true});
    order.insert(order.end(), tests.begin(), tests.end());
    return order;
}

std::vector<Trial> staircaseOrder(const Design& design, SeatId seat) {
    Random random = randomFor(design, seat, Draw::Excerpts, seat.number);
    const int strongest = static_cast<int>(design.conditions.size()) - 1;
    std::vector<Trial> order;
    std::vector<int> excerpts;
    for (int i = 0; i < design.practiceTrials + design.staircaseTrials; ++i) {
        if (excerpts.empty()) excerpts = shuffledIndices(design.excerpts.size(), random);
        Trial& trial = order.emplace_back(Trial{excerpts.back(), 0, strongest, i < design.practiceTrials});
        excerpts.pop_back();
        if (random.chance(0.5)) std::swap(trial.left, trial.right);
    }
    return order;
}

/// One in each equal part of the session, with the clips of the trial before it.
void addAttentionChecks(std::vector<Trial>& order, const Design& design, SeatId seat) {
    Random random = randomFor(design, seat, Draw::Checks, seat.number);
    const double part = 1.0 * (static_cast<int>(order.size()) - design.practiceTrials) / design.attentionChecks;
    for (int i = design.attentionChecks - 1; i >= 0; --i) {
        const int place = design.practiceTrials + static_cast<int>((i + random.uniform()) * part);
        Trial check = order[place];
        check.dictated = 1 + random.below(pickOptions);
        order.insert(order.begin() + place + 1, check);
    }
}

std::vector<Trial> orderOfRounds(const Design& design, SeatId seat) {
    std::vector<Trial> trials = trialsOfOneRound(design);
    const int size = static_cast<int>(trials.size());
    if (size == 0) return {};
    const bool pairs = design.method == Method::Pairs || design.method == Method::Comparison;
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

}  // namespace

int trialCount(const Design& design) {
    if (design.method == Method::Hazard) {
        return std::max(0, static_cast<int>(design.excerpts.size()) - design.practiceTrials);
    }
    if (design.method == Method::Staircase) return design.staircaseTrials + design.attentionChecks;
    return static_cast<int>(trialsOfOneRound(design).size()) * design.repeats + design.attentionChecks;
}

std::vector<Trial> trialOrder(const Design& design, SeatId seat) {
    if (design.clipCount() == 0) return {};
    if (design.method == Method::Hazard) return hazardOrder(design, seat);
    std::vector<Trial> order =
        design.method == Method::Staircase ? staircaseOrder(design, seat) : orderOfRounds(design, seat);
    if (design.attentionChecks > 0 && !order.empty()) addAttentionChecks(order, design, seat);
    return order;
}

Trial onStaircase(Trial trial, const Design& design, const std::vector<bool>& right) {
    constexpr int rightAnswersToStepDown = 3;
    const int strongest = static_cast<int>(design.conditions.size()) - 1;
    int level = strongest;
    int needed = 1;
    int run = 0;
    for (const bool wasRight : right) {
        if (!wasRight) needed = rightAnswersToStepDown;
        if (wasRight && ++run < needed) continue;
        level = std::clamp(level + (wasRight ? -1 : 1), 1, strongest);
        run = 0;
    }
    (trial.left == 0 ? trial.right : trial.left) = level;
    return trial;
}

Reading readingOf(const Design& design, const Excerpt& excerpt) {
    constexpr std::uint64_t stream = 101;
    constexpr double shownSeconds = 1;
    Random random(excerpt.seed + static_cast<std::uint64_t>(1000 * excerpt.startSeconds), stream);
    Reading reading;
    const std::vector<int> numbers = shuffledIndices(90, random);
    for (int i = 0; i < pickOptions; ++i) reading.options[i] = 10 + numbers[i];
    reading.right = 1 + random.below(pickOptions);
    // Drawn apart from the hazard's onset, so that it is no cue.
    reading.fromSeconds = random.uniform(0.25 * design.clipSeconds, design.clipSeconds - shownSeconds);
    reading.toSeconds = reading.fromSeconds + shownSeconds;
    return reading;
}

double expectedMinutes(const Design& design) {
    constexpr double charactersPerSecond = 15;
    constexpr double secondsPerJudgement = 3;
    constexpr double secondsPerQuestion = 8;
    constexpr double secondsPerBreak = 30;
    const int trials = trialCount(design);
    const double judgements =
        static_cast<double>(design.scales.size()) + (design.asksChoice() || design.method == Method::Hazard ? 1 : 0);
    const int showings = design.showsTwo() && design.presentation == Presentation::Sequence ? 2 : 1;
    const double items = static_cast<double>(allQuestions(design).size() - design.questions.size());
    const double perTrial = showings * (design.gapSeconds + design.clipSeconds) + secondsPerJudgement * judgements;
    const int breaks = design.breakEvery > 0 ? std::max(trials - 1, 0) / design.breakEvery : 0;
    const double reading = static_cast<double>(design.consent.size() + design.instructions.size());
    return (reading / charactersPerSecond + secondsPerQuestion * static_cast<double>(design.questions.size()) +
            secondsPerJudgement * items + perTrial * (trials + design.practiceTrials) + secondsPerBreak * breaks) /
           60;
}

}  // namespace sightline::study
