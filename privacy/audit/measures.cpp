#include "core/arithmetic/random.h"
#include "privacy/audit/verdicts.h"

namespace sightline {
namespace {

using Tests = std::vector<RecordingVerdict>;

double isRight(const RecordingVerdict& verdict) {
    return verdict.named == verdict.person ? 1 : 0;
}

/// One person's recordings are not independent, and neither are one seed's, so both are resampled.
Estimate rateOverPeopleAndSeeds(const Tests& tests, double (*score)(const RecordingVerdict&)) {
    std::map<int, int> rowOf;
    for (const RecordingVerdict& test : tests) rowOf.try_emplace(test.person, rowOf.size());
    const int people = static_cast<int>(rowOf.size());
    const int seeds = std::ranges::max(tests, {}, &RecordingVerdict::seed).seed + 1;
    Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(people, seeds);
    Eigen::MatrixXd counts = sums;
    for (const RecordingVerdict& test : tests) {
        sums(rowOf[test.person], test.seed) += score(test);
        ++counts(rowOf[test.person], test.seed);
    }
    Random random;
    const auto resample = [&](int size) {
        Eigen::VectorXd picks = Eigen::VectorXd::Zero(size);
        for (int i = 0; i < size; ++i) ++picks[random.below(size)];
        return picks;
    };
    constexpr int resamples = 1000;
    constexpr int inEachTail = resamples / 40;
    std::vector<double> rates(resamples);
    for (double& rate : rates) {
        const Eigen::VectorXd ofPeople = resample(people);
        const Eigen::VectorXd ofSeeds = resample(seeds);
        rate = ofPeople.dot(sums * ofSeeds) / std::max(ofPeople.dot(counts * ofSeeds), 1.0);
    }
    std::ranges::sort(rates);
    return {.value = sums.sum() / counts.sum(), .low = rates[inEachTail], .high = rates[resamples - 1 - inEachTail]};
}

std::vector<std::array<double, 2>> rocOf(const Verdicts& verdicts) {
    Eigen::Array2Xd claims = Eigen::Array2Xd::Zero(2, Verdicts::scoreBins);
    claims.row(0) = Eigen::RowVectorXd::Map(verdicts.wrongClaims.data(), Verdicts::scoreBins);
    for (const RecordingVerdict& test : verdicts.recordings) ++claims(1, Verdicts::scoreBin(test.truthScore));
    const Eigen::Array2d totals = claims.rowwise().sum();
    std::vector<std::array<double, 2>> roc{{0, 0}};
    Eigen::Array2d accepted = Eigen::Array2d::Zero();
    for (int bin = Verdicts::scoreBins - 1; bin >= 0; --bin) {
        accepted += claims.col(bin);
        if (claims.col(bin).sum() > 0) roc.push_back({accepted[0] / totals[0], accepted[1] / totals[1]});
    }
    return roc;
}

/// Where the curve crosses the line on which both kinds of error are equally common.
double equalErrorOf(const std::vector<std::array<double, 2>>& roc) {
    const auto excess = [](const std::array<double, 2>& point) { return point[0] + point[1] - 1; };
    const auto after = std::ranges::find_if(roc, [&](const auto& point) { return excess(point) >= 0; });
    const auto before = std::prev(after);
    return std::lerp((*before)[0], (*after)[0], excess(*before) / (excess(*before) - excess(*after)));
}

double openSetRateOf(const Tests& tests, std::size_t kind) {
    // With fewer, the scores of the others have no spread to measure by.
    constexpr int fewestChoices = 4;
    if (std::ranges::min(tests, {}, &RecordingVerdict::choices).choices < fewestChoices) return unknown;
    std::vector<float> strangers(tests.size());
    std::ranges::transform(tests, strangers.begin(),
                           [kind](const RecordingVerdict& test) { return test.strangerConfidence[kind]; });
    const auto threshold = strangers.begin() + std::ssize(strangers) * 9 / 10;
    std::ranges::nth_element(strangers, threshold);
    double named = 0;
    for (const RecordingVerdict& test : tests) named += test.confidence[kind] > *threshold ? isRight(test) : 0;
    return named / static_cast<double>(tests.size());
}

double rateAfter(const Tests& tests, std::size_t step) {
    const auto count = [&](int RecordingVerdict::*bits) {
        return static_cast<double>(
            std::ranges::count_if(tests, [&](const RecordingVerdict& test) { return (test.*bits >> step & 1) != 0; }));
    };
    const bool mostAnswered = 2 * count(&RecordingVerdict::answeredAfter) > static_cast<double>(tests.size());
    return mostAnswered ? count(&RecordingVerdict::rightAfter) / count(&RecordingVerdict::answeredAfter) : unknown;
}

}  // namespace

AttackerResult summariseAttacker(const AuditAttacker& attacker, std::vector<Verdicts> byLearner) {
    const auto best = std::ranges::max_element(
        byLearner, {}, [](const Verdicts& verdicts) { return std::ranges::count(verdicts.recordings, 1, isRight); });
    const Tests& tests = best->recordings;
    const auto learner = static_cast<std::size_t>(best - byLearner.begin());
    AttackerResult result;
    result.name = attacker.name;
    result.learner = learner < attacker.learners.size() ? attacker.learners[learner].name : "sum";
    result.headOnly = attacker.headOnly;
    result.bySecond = attacker.bySecond;
    result.rate = rateOverPeopleAndSeeds(tests, isRight);
    result.windowRate =
        rateOverPeopleAndSeeds(tests, [](const RecordingVerdict& test) -> double { return test.windowShare; });
    result.roc = rocOf(*best);
    result.equalErrorRate = equalErrorOf(result.roc);
    result.openSetRate = std::fmax(openSetRateOf(tests, 0), openSetRateOf(tests, 1));
    for (std::size_t step = 0; step < secondsWatched.size(); ++step)
        result.bySecondsWatched[step] = rateAfter(tests, step);
    for (const RecordingVerdict& test : tests) result.answers.push_back({test.person, test.named});
    result.windows = std::move(best->windows);
    return result;
}

}  // namespace sightline
