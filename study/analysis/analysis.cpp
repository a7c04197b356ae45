#include "study/analysis/analysis.h"

#include <algorithm>

#include "core/statistics/inference.h"

namespace sightline::study {
namespace {

/// One participant's answers about one condition or clip.
class OwnMeans {
public:
    void add(int measure, double value, int times = 1) {
        sums_[measure - choiceMeasure] += value * times;
        counts_[measure - choiceMeasure] += times;
    }
    [[nodiscard]] int count(int measure) const { return counts_[measure - choiceMeasure]; }
    /// NaN without answers.
    [[nodiscard]] double mean(int measure) const { return sums_[measure - choiceMeasure] / count(measure); }

private:
    std::array<double, maxMeasures + 1> sums_ = {};
    std::array<int, maxMeasures + 1> counts_ = {};
};

/// By participant, then by condition or clip.
using Tallies = std::vector<std::vector<OwnMeans>>;

struct Counts {
    std::vector<Wins> wins;
    Tallies byCondition;
    Tallies byClip;
};

void addParticipant(const Participant& participant, const Design& design, const std::vector<Measure>& measures,
                    Counts& counts) {
    const auto conditions = static_cast<int>(design.conditions.size());
    Wins& wins = counts.wins.emplace_back(Wins::Zero(conditions, conditions));
    std::vector<OwnMeans>& byCondition = counts.byCondition.emplace_back(conditions);
    std::vector<OwnMeans>& byClip = counts.byClip.emplace_back(design.clipCount());
    const auto add = [&](int condition, int excerpt, int measure, double value, int times) {
        if (std::isnan(value)) return;
        byCondition[condition].add(measure, value, times);
        byClip[design.clipIndex(condition, excerpt)].add(measure, value, times);
    };
    for (const Answer& answer : participant.answers) {
        const Trial& trial = answer.trial;
        if (!answer.counts()) continue;
        for (int i = 0; i < std::ssize(measures); ++i) {
            add(ratedCondition(answer, design), trial.excerpt, i, valueOf(measures[i], answer, design), 1);
        }
        if (design.method != Method::Pairs) continue;
        const int winner = answer.preferred(design.chosen);
        const int loser = trial.left + trial.right - winner;
        ++wins(winner, loser);
        add(winner, trial.excerpt, choiceMeasure, 1, 1);
        add(loser, trial.excerpt, choiceMeasure, 0, 1);
    }
    for (int i = 0; i < std::ssize(measures); ++i) {
        const int scale = measures[i].scale;
        for (int clip = 0; measures[i].kind == Measure::Kind::Dmos && clip < design.clipCount(); ++clip) {
            // P.910's differential score: a clip as good as its reference gets the top of the scale.
            const double lead = byClip[clip].mean(scale) - byClip[clip - clip % conditions].mean(scale);
            add(clip % conditions, clip / conditions, i, design.scales[scale].last() + lead, byClip[clip].count(scale));
        }
    }
}

Mean meanOver(const Tallies& tallies, int index, int measure, const Measure& range) {
    Mean mean;
    std::vector<double> own;
    for (const std::vector<OwnMeans>& each : tallies) {
        if (each[index].count(measure) == 0) continue;
        own.push_back(each[index].mean(measure));
        mean.trials += each[index].count(measure);
    }
    mean.participants = static_cast<int>(own.size());
    mean.estimate = meanOf(own);
    if (!std::isnan(mean.estimate.error)) {
        mean.estimate.low = std::max(mean.estimate.low, range.lowest);
        mean.estimate.high = std::min(mean.estimate.high, range.highest);
    }
    return mean;
}

std::vector<Summary> summarise(const Tallies& tallies, int count, const std::vector<Measure>& measures) {
    std::vector<Summary> summaries(count);
    for (int index = 0; index < count; ++index) {
        summaries[index].preferred = meanOver(tallies, index, choiceMeasure, {});
        for (int i = 0; i < std::ssize(measures); ++i)
            summaries[index].ratings.push_back(meanOver(tallies, index, i, measures[i]));
    }
    return summaries;
}

Comparison compare(const Counts& counts, const Design& design, int measure, int first, int second) {
    Comparison comparison = {measure, first, second};
    const auto vote = [&](double one, double other) {
        if (std::isnan(one) || std::isnan(other)) return;
        ++(one > other ? comparison.forFirst : one < other ? comparison.forSecond : comparison.tied);
    };
    // Comparison ratings are all against the first condition, which therefore stands at 0.
    const bool firstIsZero = design.method == Method::Comparison && first == 0;
    for (std::size_t i = 0; i < counts.wins.size(); ++i) {
        const Wins& wins = counts.wins[i];
        const std::vector<OwnMeans>& own = counts.byCondition[i];
        if (measure != choiceMeasure) {
            vote(firstIsZero ? 0 : own[first].mean(measure), own[second].mean(measure));
        } else if (wins(first, second) + wins(second, first) > 0) {
            comparison.firstWins += static_cast<int>(wins(first, second));
            comparison.secondWins += static_cast<int>(wins(second, first));
            vote(wins(first, second), wins(second, first));
        }
    }
    comparison.p = signTest(comparison.forFirst, comparison.forSecond);
    return comparison;
}

std::vector<int> comparedMeasures(const Design& design) {
    if (design.asksChoice()) return design.method == Method::Pairs ? std::vector{choiceMeasure} : std::vector<int>();
    std::vector<int> measures = measuresOf(design);
    // DMOS would repeat its scale's test.
    std::erase_if(measures, [&](int each) { return measureAt(design, each).kind == Measure::Kind::Dmos; });
    return measures;
}

std::vector<Comparison> compareAll(const Counts& counts, const Design& design) {
    const bool pairs = design.method == Method::Pairs;
    const int conditions = static_cast<int>(design.conditions.size());
    std::vector<Comparison> comparisons;
    std::vector<double> pValues;
    for (const int measure : comparedMeasures(design)) {
        for (int first = 0; first < (pairs && design.pairing == Pairing::WithFirst ? 1 : conditions); ++first) {
            for (int second = first + 1; second < conditions; ++second) {
                pValues.push_back(comparisons.emplace_back(compare(counts, design, measure, first, second)).p);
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
    const int clips = static_cast<int>(scores.size());
    return {measure, metric, clips, pearsonInterval(pearson(scores, answers), clips),
            spearmanInterval(spearman(scores, answers), clips)};
}

void addTotals(const Study& study, Analysis& analysis) {
    double frames = 0;
    double dropped = 0;
    for (std::size_t i = 0; i < study.participants.size(); ++i) {
        for (const Answer& answer : study.participants[i].answers) {
            analysis.unseenTrials += answer.trial.isTest() && !answer.wasSeen() ? 1 : 0;
        }
        if (!analysis.includes(i)) continue;
        const RaterCheck& rater = analysis.raters[i];
        ++analysis.participants;
        analysis.trials += rater.trials;
        analysis.leaningLeft += rater.leftChoices > rater.rightChoices ? 1 : 0;
        analysis.leaningRight += rater.leftChoices < rater.rightChoices ? 1 : 0;
        for (const Answer& answer : study.participants[i].answers) {
            if (!answer.counts()) continue;
            frames += answer.frames;
            dropped += answer.dropped;
            analysis.shrunkTrials += answer.displayScale < 1 ? 1 : 0;
        }
    }
    if (frames > 0) analysis.droppedShare = dropped / frames;
    analysis.sideP = signTest(analysis.leaningLeft, analysis.leaningRight);
}

Exclusion exclusionOf(const Participant& participant, const RaterCheck& rater, const Design& design,
                      const AnalysisSettings& settings) {
    if (settings.finishedOnly && !hasFinished(participant, design)) return Exclusion::Unfinished;
    if (rater.trials == 0) return Exclusion::NoTrials;
    return settings.excludeFlagged && rater.flagged() ? Exclusion::Flagged : Exclusion::None;
}

People peopleWith(const Study& study, const Analysis& analysis, std::initializer_list<Exclusion> exclusions) {
    People people;
    for (std::size_t i = 0; i < study.participants.size(); ++i) {
        if (std::ranges::count(exclusions, analysis.exclusions[i]) > 0) people.push_back(&study.participants[i]);
    }
    return people;
}

}  // namespace

SettingList AnalysisSettings::describe() {
    return {
        Setting("exclude_flagged", &excludeFlagged, "Leave out flagged raters",
                "Leave out those flagged for side bias, inconsistency or a failed attention check."),
        Setting("finished_only", &finishedOnly, "Only those who finished", "Leave out those who stopped early."),
    };
}

People includedIn(const Study& study, const Analysis& analysis) {
    return peopleWith(study, analysis, {Exclusion::None});
}

People heardIn(const Study& study, const Analysis& analysis) {
    return peopleWith(study, analysis, {Exclusion::None, Exclusion::NoTrials});
}

std::vector<Metric> metricsOf(const Design& design) {
    return design.method == Method::Hazard ? std::vector{Metric::Cover} : std::vector{Metric::Psnr, Metric::Ssim};
}

const char* metricName(Metric metric) {
    return std::array{"PSNR", "SSIM", "cover"}[static_cast<int>(metric)];
}

std::vector<Comparison> votesOf(const Participant& participant, const Design& design) {
    Counts counts;
    addParticipant(participant, design, gradedMeasures(design), counts);
    return compareAll(counts, design);
}

Analysis analyse(const Study& study, const AnalysisSettings& settings, const Progress& progress) {
    const Design& design = study.design;
    Analysis analysis;
    analysis.settings = settings;
    progress.report(0, "Checking raters");
    analysis.raters = checkRaters(study);
    for (std::size_t i = 0; i < study.participants.size(); ++i) {
        analysis.exclusions.push_back(exclusionOf(study.participants[i], analysis.raters[i], design, settings));
    }
    const People people = includedIn(study, analysis);
    const std::vector<Measure> measures = gradedMeasures(design);
    Counts counts;
    for (const Participant* each : people) addParticipant(*each, design, measures, counts);
    addTotals(study, analysis);
    analysis.comparisons = compareAll(counts, design);
    if (design.method == Method::Pairs) analysis.bradleyTerry = fitBradleyTerry(counts.wins, progress.part(0.4, 1));
    analysis.conditions = summarise(counts.byCondition, static_cast<int>(design.conditions.size()), measures);
    analysis.clips = summarise(counts.byClip, design.clipCount(), measures);
    for (const int measure : measuresOf(design)) {
        for (const Metric metric : metricsOf(design)) {
            const Correlation correlation = correlate(study, analysis.clips, measure, metric);
            if (correlation.clips > 0) analysis.correlations.push_back(correlation);
        }
    }
    if (people.empty()) return analysis;
    if (design.method == Method::Hazard) analysis.sensitivities = sensitivitiesOf(study, people);
    if (design.method == Method::Staircase) analysis.thresholds = thresholdsOf(design, people, progress);
    analysis.subjectModels = subjectModelsOf(design, people, progress);
    return analysis;
}

}  // namespace sightline::study
