#include "study/report/narrative.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "study/report/tables.h"

namespace sightline::study {
namespace {

std::string counted(std::ptrdiff_t count, const char* noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string procedureOf(const Design& design) {
    std::string text = fmt::format(
        "{} were shown on {}, as losslessly stored clips of {:g} s at {}×{} pixels and {:g} frames/s. ",
        counted(std::ssize(design.conditions), "condition"), counted(std::ssize(design.excerpts), "excerpt"),
        design.clipSeconds, design.width, design.height, design.framesPerSecond);
    if (design.method == Method::Pairs) {
        text += fmt::format(
            "{} played side by side, frame-locked and unnamed. Participants had to choose the {} clip (“{}”). ",
            design.pairing == Pairing::All ? "Every pair of conditions" : "The first condition and each of the others",
            design.chosen == Chosen::Worse ? "worse" : "better", design.choiceQuestion);
    } else {
        text += "The clips played one at a time, unnamed. ";
    }
    for (const Scale& scale : design.scales) {
        text += fmt::format("They rated {} from 1, “{}”, to 5, “{}” (“{}”). ", scale.name, scale.lowest, scale.highest,
                            scale.question);
    }
    return text + fmt::format("Each showing followed {:g} s of grey, and a trial allowed {}.", design.gapSeconds,
                              counted(design.replayLimit, "replay"));
}

std::string orderOf(const Design& design) {
    return fmt::format(
        "After {}, which the analysis leaves out, each participant was given {} in {}. The order within a round "
        "followed a randomised Williams design (seed {}), reversed for every second participant.{}",
        counted(design.practiceTrials, "practice trial"), counted(trialCount(design), "trial"),
        counted(design.repeats, "round"), design.seed,
        design.method == Method::Pairs ? " Sides alternated between excerpts, rounds and participants." : "");
}

std::string statisticsOf(const Design& design) {
    const bool pairs = design.method == Method::Pairs;
    std::string text = fmt::format(
        "The participant is the unit of analysis. For each two conditions, a participant counts for the one that they "
        "{}; ties are set aside, and the split is given an exact two-sided binomial test. Holm's method corrects for "
        "all the comparisons in the table. ",
        pairs ? "preferred more often" : "rated higher on average");
    if (pairs) {
        text +=
            "Bradley–Terry scores are maximum-likelihood log-odds with mean zero. Their standard errors come from a "
            "jackknife over participants, or from the model itself where that gives more. ";
    }
    return text +
           "A mean is the mean of participants' own means. Intervals are 95% by Student's t over participants, and "
           "are cut at the ends of the scale. They hold for these excerpts, not for all possible ones.";
}

std::string flagsOf(const Analysis& analysis) {
    return fmt::format(
        "A participant is flagged for side bias if their left and right choices fail an exact binomial test "
        "(p < {0:g}). They are flagged as inconsistent if they contradict themselves (a reversed choice, a circle of "
        "preferences, or a first-scale rating that moves by two points) more often than the others or chance would "
        "(p < {0:g}), or if they agree with the others' mean answers less than half as well as the median participant, "
        "provided that this median is at least 0.6. Flagged participants were {1}. Those who stopped early were {2}.",
        flagLevel, analysis.settings.excludeFlagged ? "left out" : "kept",
        analysis.settings.finishedOnly ? "left out" : "kept, with the trials that they answered");
}

bool hasUnanimousRating(const Analysis& analysis) {
    return std::ranges::any_of(analysis.conditions, [](const Summary& summary) {
        return std::ranges::any_of(
            summary.ratings, [](const Mean& mean) { return mean.participants > 1 && std::isnan(mean.estimate.error); });
    });
}

}  // namespace

std::vector<std::string> remarksOn(const Study& study, const Analysis& analysis) {
    if (analysis.participants == 0) return {"There are no answers to analyse."};
    std::vector<std::string> remarks = {fmt::format("{} from {} of {}.", counted(analysis.trials, "trial"),
                                                    analysis.participants,
                                                    counted(std::ssize(study.participants), "participant"))};
    const auto remarkIf = [&](bool holds, const std::string& remark) {
        if (holds) remarks.push_back(remark);
    };
    remarkIf(analysis.participants == 1, "One participant gives no intervals, and no test can find a difference.");
    const double smallestP = signTest(analysis.participants, 0) * static_cast<double>(analysis.comparisons.size());
    remarkIf(analysis.participants > 1 && smallestP >= 0.05,
             "With so few participants, not even a unanimous comparison could reach p < 0.05.");
    remarkIf(study.design.method == Method::Pairs && analysis.bradleyTerry.scores.empty(),
             "There are no Bradley–Terry scores, because the comparisons so far do not link all the conditions.");
    remarkIf(analysis.bradleyTerry.smoothed,
             "Some conditions never lost to the rest, so their lead has no upper limit. Half a win each way was added "
             "to every pair to keep the scores finite.");
    remarkIf(hasUnanimousRating(analysis), "Where everyone gave the same mean rating, there is no interval.");
    const auto biased = std::ranges::count_if(analysis.raters, &RaterCheck::sideBiased);
    const auto inconsistent = std::ranges::count_if(analysis.raters, &RaterCheck::inconsistent);
    remarkIf(biased + inconsistent > 0,
             fmt::format("Flagged: {} for side bias and {} as inconsistent. They are {}.", biased, inconsistent,
                         analysis.settings.excludeFlagged ? "left out" : "included"));
    remarkIf(analysis.sideP < 0.05,
             fmt::format("The group favours one side: {} chose left more often, and {} right (p: {}).",
                         analysis.leaningLeft, analysis.leaningRight, cellText(analysis.sideP, Shown::PValue)));
    remarkIf(!std::isnan(analysis.droppedShare),
             fmt::format("{:.2f}% of frames were dropped.", 100 * analysis.droppedShare));
    remarkIf(analysis.shrunkTrials > 0,
             fmt::format("In {}, the clips were shrunk to fit the screen.", counted(analysis.shrunkTrials, "trial")));
    return remarks;
}

std::vector<std::string> methodOf(const Study& study, const Analysis& analysis) {
    const std::string scores =
        "PSNR comes from a clip's mean squared error over R, G and B, and SSIM is its mean over frames. A replayed "
        "clip is measured against the true view, and any other against the first condition.";
    return {procedureOf(study.design), orderOf(study.design), statisticsOf(study.design), flagsOf(analysis), scores};
}

}  // namespace sightline::study
