#pragma once

#include "core/settings/settings.h"
#include "study/analysis/bradley_terry.h"
#include "study/analysis/rater_checks.h"

namespace sightline::study {

struct AnalysisSettings {
    bool excludeFlagged = false;
    bool finishedOnly = false;

    SettingList describe();
};

/// Stands for the choice between two clips where a scale's index is expected.
inline constexpr int choiceMeasure = -1;

/// Two conditions, by preference in a pair study and by mean rating in a rating study.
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
    std::vector<Mean> ratings;

    [[nodiscard]] const Mean& of(int measure) const { return measure == choiceMeasure ? preferred : ratings[measure]; }
};

enum class Metric { Psnr, Ssim };

/// Over the clips that have both numbers.
struct Correlation {
    int measure = choiceMeasure;
    Metric metric = Metric::Psnr;
    int clips = 0;
    double pearson = unknown;
    double spearman = unknown;
};

struct Analysis {
    AnalysisSettings settings;
    /// These two have an entry for each of the study's participants.
    std::vector<RaterCheck> raters;
    std::vector<bool> included;

    int participants = 0;
    int trials = 0;
    double droppedShare = unknown;
    /// Trials whose clips were shrunk to fit the screen.
    int shrunkTrials = 0;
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
};

/// What a trial yields: the choice, in a pair study, and then each scale.
std::vector<int> measuresOf(const Design& design);

inline double metricOf(const Clip& clip, Metric metric) {
    return metric == Metric::Psnr ? clip.psnr : clip.ssim;
}

Analysis analyse(const Study& study, const AnalysisSettings& settings = {}, const Progress& progress = {});

}  // namespace sightline::study
