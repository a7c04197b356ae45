#include "study/analysis/analysis.h"

#include <algorithm>

namespace sightline::study {
namespace {

/// One participant's answers about one condition or clip.
struct Tally {
    int shown = 0;
    int preferred = 0;
    int rated = 0;
    std::array<int, maxScales> ratingSums = {};

    [[nodiscard]] int count(int measure) const { return measure == choiceMeasure ? shown : rated; }
    [[nodiscard]] double mean(int measure) const {
        return 1.0 * (measure == choiceMeasure ? preferred : ratingSums[measure]) / count(measure);
    }
};

/// By participant, then by condition or clip.
using Tallies = std::vector<std::vector<Tally>>;

struct Counts {
    std::vector<Wins> wins;
    Tallies byCondition;
    Tallies byClip;
};

void addParticipant(const Participant& participant, const Design& design, Counts& counts) {
    const auto conditions = std::ssize(design.conditions);
    Wins& wins = counts.wins.emplace_back(Wins::Zero(conditions, conditions));
    std::vector<Tally>& byCondition = counts.byCondition.emplace_back(conditions);
    std::vector<Tally>& byClip = counts.byClip.emplace_back(design.clipCount());
    for (const Answer& answer : participant.answers) {
        const Trial& trial = answer.trial;
        if (trial.practice) continue;
        const auto talliesOf = [&](int condition) {
            return std::array{&byCondition[condition], &byClip[design.clipIndex(condition, trial.excerpt)]};
        };
        for (Tally* tally : talliesOf(answer.rated())) {
            ++tally->rated;
            for (std::size_t scale = 0; scale < maxScales; ++scale) tally->ratingSums[scale] += answer.ratings[scale];
        }
        if (design.method != Method::Pairs) continue;
        const int winner = answer.preferred(design.chosen);
        const int loser = trial.left + trial.right - winner;
        ++wins(winner, loser);
        for (Tally* tally : talliesOf(loser)) ++tally->shown;
        for (Tally* tally : talliesOf(winner)) {
            ++tally->shown;
            ++tally->preferred;
        }
    }
}

Mean meanOver(const Tallies& tallies, int index, int measure) {
    Mean mean;
    std::vector<double> own;
    for (const std::vector<Tally>& each : tallies) {
        if (each[index].count(measure) == 0) continue;
        own.push_back(each[index].mean(measure));
        mean.trials += each[index].count(measure);
    }
    mean.participants = static_cast<int>(own.size());
    mean.estimate = meanOf(own);
    if (!std::isnan(mean.estimate.error)) {
        mean.estimate.low = std::max(mean.estimate.low, measure == choiceMeasure ? 0.0 : 1.0);
        mean.estimate.high = std::min(mean.estimate.high, measure == choiceMeasure ? 1.0 : scalePoints);
    }
    return mean;
}

std::vector<Summary> summarise(const Tallies& tallies, int count, const Design& design) {
    std::vector<Summary> summaries(count);
    for (int index = 0; index < count; ++index) {
        summaries[index].preferred = meanOver(tallies, index, choiceMeasure);
        for (int scale = 0; scale < std::ssize(design.scales); ++scale) {
            summaries[index].ratings.push_back(meanOver(tallies, index, scale));
        }
    }
    return summaries;
}

Comparison compare(const Counts& counts, int measure, int first, int second) {
    Comparison comparison = {measure, first, second};
    const auto vote = [&](double one, double other) {
        ++(one > other ? comparison.forFirst : one < other ? comparison.forSecond : comparison.tied);
    };
    for (std::size_t i = 0; i < counts.wins.size(); ++i) {
        const Wins& wins = counts.wins[i];
        const std::vector<Tally>& own = counts.byCondition[i];
        if (measure == choiceMeasure && wins(first, second) + wins(second, first) > 0) {
            comparison.firstWins += static_cast<int>(wins(first, second));
            comparison.secondWins += static_cast<int>(wins(second, first));
            vote(wins(first, second), wins(second, first));
        } else if (measure != choiceMeasure && own[first].rated > 0 && own[second].rated > 0) {
            vote(own[first].mean(measure), own[second].mean(measure));
        }
    }
    comparison.p = signTest(comparison.forFirst, comparison.forSecond);
    return comparison;
}

std::vector<Comparison> compareAll(const Counts& counts, const Design& design) {
    const bool pairs = design.method == Method::Pairs;
    const int conditions = static_cast<int>(design.conditions.size());
    std::vector<Comparison> comparisons;
    std::vector<double> pValues;
    for (const int measure : pairs ? std::vector{choiceMeasure} : measuresOf(design)) {
        for (int first = 0; first < (pairs && design.pairing == Pairing::WithFirst ? 1 : conditions); ++first) {
            for (int second = first + 1; second < conditions; ++second) {
                pValues.push_back(comparisons.emplace_back(compare(counts, measure, first, second)).p);
            }
        }
    }
    pValues = holmAdjusted(pValues);
    for (std::size_t i = 0; i < pValues.size(); ++i) comparisons[i].adjustedP = pValues[i];
    return comparisons;
}

Correlation correlate(const Study& study, const std::vector<Summary>& summaries, int measure, Metric metric) {
    std::vector<double> scores;
    std::vector<double> answers;
    for (std::size_t i = 0; i < study.clips.size(); ++i) {
        const double score = metricOf(study.clips[i], metric);
        if (std::isnan(score) || summaries[i].of(measure).participants == 0) continue;
        scores.push_back(score);
        answers.push_back(summaries[i].of(measure).estimate.value);
    }
    return {measure, metric, static_cast<int>(scores.size()), pearson(scores, answers), spearman(scores, answers)};
}

void addTotals(const Study& study, Analysis& analysis) {
    double frames = 0;
    double dropped = 0;
    for (std::size_t i = 0; i < study.participants.size(); ++i) {
        if (!analysis.included[i]) continue;
        const RaterCheck& rater = analysis.raters[i];
        ++analysis.participants;
        analysis.trials += rater.trials;
        analysis.leaningLeft += rater.leftChoices > rater.rightChoices ? 1 : 0;
        analysis.leaningRight += rater.leftChoices < rater.rightChoices ? 1 : 0;
        for (const Answer& answer : study.participants[i].answers) {
            if (answer.trial.practice) continue;
            frames += answer.frames;
            dropped += answer.dropped;
            analysis.shrunkTrials += answer.displayScale < 1 ? 1 : 0;
        }
    }
    if (frames > 0) analysis.droppedShare = dropped / frames;
    analysis.sideP = signTest(analysis.leaningLeft, analysis.leaningRight);
}

}  // namespace

SettingList AnalysisSettings::describe() {
    return {
        Setting("exclude_flagged", &excludeFlagged, "Leave out flagged raters",
                "Leave out those flagged for side bias or inconsistency."),
        Setting("finished_only", &finishedOnly, "Only those who finished", "Leave out those who stopped early."),
    };
}

std::vector<int> measuresOf(const Design& design) {
    std::vector<int> measures;
    if (design.method == Method::Pairs) measures.push_back(choiceMeasure);
    for (int scale = 0; scale < std::ssize(design.scales); ++scale) measures.push_back(scale);
    return measures;
}

Analysis analyse(const Study& study, const AnalysisSettings& settings, const Progress& progress) {
    const Design& design = study.design;
    Analysis analysis;
    analysis.settings = settings;
    progress.report(0, "Checking raters");
    analysis.raters = checkRaters(study);
    Counts counts;
    for (std::size_t i = 0; i < study.participants.size(); ++i) {
        const RaterCheck& rater = analysis.raters[i];
        const bool leftOut = rater.trials == 0 || (settings.excludeFlagged && rater.flagged()) ||
                             (settings.finishedOnly && !hasFinished(study.participants[i], design));
        analysis.included.push_back(!leftOut);
        if (!leftOut) addParticipant(study.participants[i], design, counts);
    }
    addTotals(study, analysis);
    analysis.comparisons = compareAll(counts, design);
    if (design.method == Method::Pairs) analysis.bradleyTerry = fitBradleyTerry(counts.wins, progress.part(0.4, 1));
    analysis.conditions = summarise(counts.byCondition, static_cast<int>(design.conditions.size()), design);
    analysis.clips = summarise(counts.byClip, design.clipCount(), design);
    for (const int measure : measuresOf(design)) {
        for (const Metric metric : {Metric::Psnr, Metric::Ssim}) {
            const Correlation correlation = correlate(study, analysis.clips, measure, metric);
            if (correlation.clips > 0) analysis.correlations.push_back(correlation);
        }
    }
    return analysis;
}

}  // namespace sightline::study
