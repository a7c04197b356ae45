#pragma once

#include "core/settings/settings.h"
#include "study/analysis/bradley_terry.h"
#include "study/analysis/rater_checks.h"
#include "study/analysis/task_results.h"

namespace sightline::study {

struct AnalysisSettings {
    bool excludeFlagged = false;
    bool finishedOnly = false;

    SettingList describe();
};

/// Two conditions, by preference in a pair study and otherwise by a measure's mean.
struct Comparison {
    int measure = choiceMeasure;
    int first = 0;
    int second = 0;
    /// Trials in which each was preferred.
    int firstWins = 0;
    int secondWins = 0;
    /// Participants who on the whole put each ahead. The test counts these, since one person's trials are related.
    int forFirst = 0;
    int forSecond = 0;
    int tied = 0;
    double p = 1;
    double adjustedP = 1;
};

/// The mean of participants' own means.
struct Mean {
    int participants = 0;
    int trials = 0;
    Estimate estimate;
};

/// Of a condition, or of one of its clips.
struct Summary {
    /// The share of its pairs in which it was preferred.
    Mean preferred;
    /// By `gradedMeasures`.
    std::vector<Mean> ratings;

    [[nodiscard]] const Mean& of(int measure) const { return measure == choiceMeasure ? preferred : ratings[measure]; }
};

enum class Metric { Psnr, Ssim, Cover };

/// Over the clips that have both numbers.
struct Correlation {
    int measure = choiceMeasure;
    Metric metric = Metric::Psnr;
    int clips = 0;
    Estimate pearson;
    Estimate spearman;
};

/// Why a participant's trials are left out.
enum class Exclusion { None, NoTrials, Flagged, Unfinished };

struct Analysis {
    AnalysisSettings settings;
    /// These two have an entry for each of the study's participants.
    std::vector<RaterCheck> raters;
    std::vector<Exclusion> exclusions;

    int participants = 0;
    int trials = 0;
    double droppedShare = unknown;
    /// Trials whose clips were shrunk to fit the screen.
    int shrunkTrials = 0;
    /// Trials that are left out, because they were interrupted or most of their frames were never drawn.
    int unseenTrials = 0;
    /// Participants who chose each side more often than the other.
    int leaningLeft = 0;
    int leaningRight = 0;
    double sideP = 1;

    std::vector<Comparison> comparisons;
    BradleyTerry bradleyTerry;
    std::vector<Summary> conditions;
    /// By `Design::clipIndex`.
    std::vector<Summary> clips;
    std::vector<Correlation> correlations;
    /// By condition, in a hazard study.
    std::vector<Sensitivity> sensitivities;
    Thresholds thresholds;
    /// Their subjects, like the thresholds, are the participants who are included.
    std::vector<SubjectModel> subjectModels;

    [[nodiscard]] bool includes(std::size_t participant) const { return exclusions[participant] == Exclusion::None; }
};

/// Those whose trials are analysed.
People includedIn(const Study& study, const Analysis& analysis);
/// Those whose questionnaires are. Someone who felt too sick for a single trial is among them.
People heardIn(const Study& study, const Analysis& analysis);

/// Cover in a hazard study, and otherwise PSNR and SSIM.
std::vector<Metric> metricsOf(const Design& design);
const char* metricName(Metric metric);

inline double metricOf(const Clip& clip, Metric metric) {
    return metric == Metric::Psnr ? clip.psnr : metric == Metric::Ssim ? clip.ssim : clip.cover;
}

/// The comparisons of an analysis with only this participant.
std::vector<Comparison> votesOf(const Participant& participant, const Design& design);

Analysis analyse(const Study& study, const AnalysisSettings& settings = {}, const Progress& progress = {});

}  // namespace sightline::study
