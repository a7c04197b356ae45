#include "study/analysis/rater_checks.h"

#include <algorithm>
#include <numeric>

#include "study/analysis/measures.h"

namespace sightline::study {
namespace {

/// A trial without its sides: the excerpt and the conditions in rising order.
using TrialKey = std::array<int, 3>;

/// Each trial's verdicts, round by round. For a pair, +1 if its first condition was preferred and −1 if not.
/// Otherwise the rating on the first scale.
using Verdicts = std::map<TrialKey, std::vector<double>>;

Verdicts verdictsOf(const Participant& participant, const Design& design) {
    Verdicts verdicts;
    // A staircase seeks the level at which people waver, and a hazard trial is never repeated.
    if (design.method == Method::Staircase || design.method == Method::Hazard) return verdicts;
    for (const Answer& answer : participant.answers) {
        const Trial& trial = answer.trial;
        if (!answer.counts()) continue;
        const auto [first, second] = std::minmax(trial.left, trial.right);
        const int choice = answer.preferred(design.chosen) == first ? 1 : -1;
        verdicts[{trial.excerpt, first, second}].push_back(
            design.method == Method::Pairs ? choice : ratingOf(answer, design, 0));
    }
    return verdicts;
}

double meanVerdict(const std::vector<double>& rounds) {
    return std::accumulate(rounds.begin(), rounds.end(), 0.0) / static_cast<double>(rounds.size());
}

RaterCheck habitsOf(const Participant& participant) {
    RaterCheck check;
    std::vector<double> responseMs;
    double frames = 0;
    double dropped = 0;
    for (const Answer& answer : participant.answers) {
        check.attentionChecks += answer.trial.dictated > 0 ? 1 : 0;
        check.failedChecks += answer.trial.dictated > 0 && answer.picked != answer.trial.dictated ? 1 : 0;
        if (!answer.counts()) continue;
        ++check.trials;
        check.leftChoices += answer.side == Side::Left ? 1 : 0;
        check.rightChoices += answer.side == Side::Right ? 1 : 0;
        check.replays += std::min(answer.replays, 1000);
        responseMs.push_back(answer.responseMs);
        frames += answer.frames;
        dropped += answer.dropped;
    }
    if (check.leftChoices + check.rightChoices > 0) check.sideP = signTest(check.leftChoices, check.rightChoices);
    check.sideBiased = check.sideP < flagLevel;
    check.medianResponseMs = medianOf(responseMs);
    if (frames > 0) check.droppedShare = dropped / frames;
    return check;
}

/// Returns how many contradictions random answers would give.
double countContradictions(const Verdicts& verdicts, const Design& design, RaterCheck& check) {
    double byChance = 0;
    const auto note = [&](bool contradicts, double chance) {
        ++check.checks;
        check.contradictions += contradicts ? 1 : 0;
        byChance += chance;
    };
    const bool pairs = design.method == Method::Pairs;
    const double points = design.scales.empty() ? 0 : design.scales[0].points;
    const double jump = pairs ? 2 : std::floor(points / 2);
    const double chanceOfJump = pairs ? 0.5 : (points - jump) * (points - jump + 1) / (points * points);
    for (auto ab = verdicts.begin(); ab != verdicts.end(); ++ab) {
        const std::vector<double>& rounds = ab->second;
        for (std::size_t round = 1; round < rounds.size(); ++round) {
            note(std::abs(rounds[round] - rounds[round - 1]) >= jump, chanceOfJump);
        }
        if (!pairs) continue;
        const auto [excerpt, a, b] = ab->first;
        for (auto ac = std::next(ab); ac != verdicts.end() && ac->first[0] == excerpt && ac->first[1] == a; ++ac) {
            const auto bc = verdicts.find({excerpt, b, ac->first[2]});
            if (bc == verdicts.end()) continue;
            const std::size_t shared = std::min({rounds.size(), ac->second.size(), bc->second.size()});
            for (std::size_t round = 0; round < shared; ++round) {
                note(rounds[round] == bc->second[round] && rounds[round] != ac->second[round], 0.25);
            }
        }
    }
    return byChance;
}

void flagContradictions(const std::vector<Verdicts>& verdicts, const Design& design, std::vector<RaterCheck>& checks) {
    std::vector<double> byChance;
    double allChecks = 0;
    double allContradictions = 0;
    for (std::size_t i = 0; i < checks.size(); ++i) {
        byChance.push_back(countContradictions(verdicts[i], design, checks[i]));
        allChecks += checks[i].checks;
        allContradictions += checks[i].contradictions;
    }
    for (std::size_t i = 0; i < checks.size(); ++i) {
        RaterCheck& check = checks[i];
        if (check.checks == 0) continue;
        // Where the conditions look alike everyone wavers, so the others set the standard.
        const double others = (allContradictions - check.contradictions + 1) / (allChecks - check.checks + 2);
        const double usual = std::min(others, byChance[i] / check.checks);
        check.selfContradicting = binomialTail(check.contradictions, check.checks, usual) < flagLevel;
    }
}

double agreementOf(const std::vector<double>& own, const std::vector<double>& others, Method method) {
    constexpr std::size_t fewestTrials = 6;
    if (own.size() < fewestTrials) return unknown;
    const auto dot = [](const auto& x, const auto& y) {
        return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
    };
    // Choices are not centred: their sign only says which condition is listed first.
    const double agreement = method == Method::Pairs ? dot(own, others) / std::sqrt(dot(own, own) * dot(others, others))
                                                     : pearson(own, others);
    // Someone who tells nothing apart agrees with no one.
    return std::isnan(agreement) ? 0 : agreement;
}

void flagDisagreement(const std::vector<Verdicts>& verdicts, Method method, std::vector<RaterCheck>& checks) {
    struct Sum {
        double total = 0;
        int raters = 0;
    };
    std::map<TrialKey, Sum> sums;
    for (const Verdicts& each : verdicts) {
        for (const auto& [key, rounds] : each) {
            Sum& sum = sums[key];
            sum = {sum.total + meanVerdict(rounds), sum.raters + 1};
        }
    }
    std::vector<double> agreements;
    for (std::size_t i = 0; i < checks.size(); ++i) {
        std::vector<double> own;
        std::vector<double> others;
        for (const auto& [key, rounds] : verdicts[i]) {
            const Sum& sum = sums[key];
            if (sum.raters < 3) continue;
            own.push_back(meanVerdict(rounds));
            others.push_back((sum.total - own.back()) / (sum.raters - 1));
        }
        agreements.push_back(checks[i].agreement = agreementOf(own, others, method));
    }
    const double typical = medianOf(agreements);
    for (RaterCheck& check : checks) check.atOdds = typical >= 0.6 && check.agreement < typical / 2;
}

}  // namespace

std::vector<RaterCheck> checkRaters(const Study& study) {
    std::vector<RaterCheck> checks;
    std::vector<Verdicts> verdicts;
    for (const Participant& participant : study.participants) {
        checks.push_back(habitsOf(participant));
        verdicts.push_back(verdictsOf(participant, study.design));
    }
    flagContradictions(verdicts, study.design, checks);
    flagDisagreement(verdicts, study.design.method, checks);
    return checks;
}

}  // namespace sightline::study
