#include "study/report/narrative.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "study/clips/clip_stream.h"
#include "study/design/wording.h"
#include "study/report/tables.h"

namespace sightline::study {
namespace {

std::string counted(std::ptrdiff_t count, const char* noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string taskOf(const Design& design) {
    const std::string how =
        design.presentation == Presentation::Sequence ? "one after the other" : "side by side, frame-locked";
    const char* later = design.presentation == Presentation::Sequence ? "second" : "right";
    const std::string choice = fmt::format("Participants had to choose the {} clip (“{}”). ",
                                           design.chosen == Chosen::Worse ? "worse" : "better", design.choiceQuestion);
    switch (design.method) {
    case Method::Pairs:
        return fmt::format(
            "{} played {} and unnamed. {}",
            design.pairing == Pairing::All ? "Every pair of conditions" : "The first condition and each of the others",
            how, choice);
    case Method::Degradation:
        return fmt::format(
            "The reference and each condition, itself included, played {}, and the {} clip was rated "
            "against the reference (degradation category rating). ",
            how, later);
    case Method::Comparison:
        return fmt::format(
            "The reference and each other condition played {} in either order, and the {} clip was rated "
            "against the other (comparison category rating). ",
            how, later);
    case Method::Staircase:
        return fmt::format("The reference and one level played {} in a random order. {}", how, choice);
    case Method::Hazard:
        return fmt::format(
            "One clip played, once. Participants pressed as soon as they saw the hazard, which {} of the excerpts "
            "lacked, and afterwards picked from {} the number that a hologram had shown for a second. In a built-in "
            "scenario the hazard is a pedestrian who steps from behind one of two large parked cars, placed so that "
            "the holograms "
            "as "
            "requested cover them where that can be done. ",
            std::count_if(design.excerpts.begin() + design.practiceTrials, design.excerpts.end(),
                          std::not_fn(&Excerpt::hasHazard)),
            pickOptions);
    default:
        return fmt::format("The clips played one at a time, unnamed{}. ",
                           design.hiddenReference ? ", with the first condition as a hidden reference" : "");
    }
}

std::string scaleText(const Scale& scale) {
    const std::vector<std::string> labels =
        scale.labels.empty() ? std::vector{scale.lowest, scale.highest} : linesOf(scale.labels);
    return fmt::format("They rated {} from {} to {}{} (“{}”: {}). ", scale.name, scale.first, scale.last(),
                       scale.slider ? " on a slider" : "", scale.question, fmt::join(labels, " – "));
}

std::string procedureOf(const Design& design) {
    std::string text = fmt::format(
        "{} were shown on {}, as losslessly stored clips of {:g} s at {}×{} pixels and {:g} frames/s. {}",
        counted(std::ssize(design.conditions), "condition"), counted(std::ssize(design.excerpts), "excerpt"),
        design.clipSeconds, design.width, design.height, design.framesPerSecond, taskOf(design));
    for (const Scale& scale : design.scales) text += scaleText(scale);
    return text + fmt::format("Each showing followed {:g} s of grey, and a trial allowed {}. The language was “{}”{}.",
                              design.gapSeconds,
                              counted(design.method == Method::Hazard ? 0 : design.replayLimit, "replay"),
                              design.language,
                              usesModelTranslation(design)
                                  ? ", with Sightline's model-translated texts wherever they were not edited"
                                  : "");
}

std::string orderOf(const Design& design) {
    const int checks = design.method == Method::Hazard ? 0 : design.attentionChecks;
    const std::string start =
        fmt::format("After {}, which the analysis leaves out, each participant was given {}{}",
                    counted(design.practiceTrials, "practice trial"), counted(trialCount(design) - checks, "trial"),
                    checks > 0 ? " and " + counted(checks, "attention check") : "");
    if (design.method == Method::Hazard) {
        return fmt::format(
            "{} in a random order (seed {}). Each saw each episode once, and the conditions rotated over "
            "the episodes in Latin squares.",
            start, design.seed);
    }
    if (design.method == Method::Staircase) {
        return fmt::format(
            "{} on a staircase (seed {}). It began at the strongest level and stepped down after each right "
            "answer until the first error; then down after three right answers, and up after each error.",
            start, design.seed);
    }
    return fmt::format(
        "{} in {}. The order within a round followed a randomised Williams design (seed {}), reversed for every second "
        "participant.{}",
        start, counted(design.repeats, "round"), design.seed,
        design.method == Method::Pairs ? " Sides alternated between excerpts, rounds and participants." : "");
}

std::string viewingOf(const Study& study, const Analysis& analysis) {
    const Design& design = study.design;
    std::map<Display, int> displays;
    for (const Participant* each : includedIn(study, analysis)) ++displays[each->display];
    std::vector<std::string> parts;
    bool trimmed = false;
    for (const auto& [display, count] : displays) {
        const std::string text = displayText(display, design.viewingDistanceCm);
        parts.push_back(fmt::format("{} ({})", text.empty() ? "not recorded" : text, counted(count, "participant")));
        trimmed =
            trimmed || (!text.empty() &&
                        layOutClips({design.width, design.height}, 2, {display.width, display.height}).trimmed > 0);
    }
    const bool together = design.showsTwo() && design.presentation == Presentation::SideBySide;
    return fmt::format(
        "Displays, as their drivers reported them: {}. The viewing distance was {}.{}",
        parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, "; ")),
        design.viewingDistanceCm ? fmt::format("{:g} cm", *design.viewingDistanceCm) : "not recorded",
        trimmed && together
            ? fmt::format(" Where two clips only just fitted, up to {} columns were left off each side of "
                          "each, to make room for a grey divider.",
                          narrowestDivider / 4)
            : "");
}

std::string attritionOf(const Study& study, const Analysis& analysis) {
    const auto stopped = std::ranges::count_if(
        study.participants, [&](const Participant& each) { return !hasFinished(each, study.design); });
    const auto excluded = [&](Exclusion why) { return std::ranges::count(analysis.exclusions, why); };
    return fmt::format(
        "{} took part. {} withdrew and had their answers erased, and {} more did not finish. Left out of the analysis "
        "were {} without a usable trial, {} as flagged and {} as unfinished, which leaves {}. Also left out: {} that "
        "had been interrupted, or in which most frames were never drawn.",
        counted(std::ssize(study.participants) + study.withdrawals, "participant"), study.withdrawals, stopped,
        excluded(Exclusion::NoTrials), excluded(Exclusion::Flagged), excluded(Exclusion::Unfinished),
        analysis.participants, counted(analysis.unseenTrials, "trial"));
}

std::string statisticsOf(const Design& design) {
    std::string text = "The participant is the unit of analysis. ";
    if (design.method == Method::Staircase) {
        text +=
            "Each one's threshold is the midpoint of a logistic curve over the level's logarithm, from 50% to 98% "
            "right. "
            "All curves share the slope of greatest marginal likelihood. A threshold is its posterior mean, under an "
            "even prior that reaches one mean step beyond the levels. ";
    } else {
        text += fmt::format(
            "For each two conditions, a participant counts for the one {}; ties are set aside, and the split is given "
            "an exact two-sided binomial test. Holm's method corrects for all the comparisons in the table. ",
            design.method == Method::Pairs ? "that they preferred more often" : "in which their own mean is higher");
    }
    if (design.method == Method::Pairs) {
        text +=
            "Bradley–Terry scores are maximum-likelihood log-odds with mean zero. Their standard errors come from a "
            "jackknife over participants, or from the model itself where that gives more. ";
    } else if (design.method == Method::Hazard) {
        text += fmt::format(
            "A hit is a first press at least {} ms after the onset's frame was drawn, and any press without a hazard "
            "is a "
            "false alarm. d′ comes from the pooled counts with half a response added to each, and its standard error "
            "from a jackknife over participants. ",
            fastestReactionMs);
    } else if (design.method != Method::Staircase) {
        text +=
            "Bias, inconsistency and recovered quality follow the subject model of Li et al. (2020), as in SUREAL. ";
    }
    return text +
           "A mean is the mean of participants' own means. Intervals are 95% by Student's t over participants, and "
           "are cut at the ends of the scale. They hold for these excerpts, not for all possible ones.";
}

std::string flagsOf(const Analysis& analysis) {
    return fmt::format(
        "A participant is flagged for side bias if their left and right choices fail an exact binomial test "
        "(p < {0:g}). They are flagged as inconsistent if they contradict themselves (a reversed choice, a circle of "
        "preferences, or a first-scale rating that moves by half the scale) more often than the others or chance would "
        "(p < {0:g}), or if they agree with the others' mean answers less than half as well as the median participant, "
        "provided that this median is at least 0.6. One failed attention check also flags them. Flagged participants "
        "were {1}. Those who stopped early were {2}.",
        flagLevel, analysis.settings.excludeFlagged ? "left out" : "kept",
        analysis.settings.finishedOnly ? "left out" : "kept, with the trials that they answered");
}

bool hasUnanimousRating(const Design& design, const Analysis& analysis) {
    return std::ranges::any_of(analysis.conditions, [&](const Summary& summary) {
        return std::ranges::any_of(std::span(summary.ratings).first(design.scales.size()), [](const Mean& mean) {
            return mean.participants > 1 && std::isnan(mean.estimate.error);
        });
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
    remarkIf(hasUnanimousRating(study.design, analysis),
             "Where everyone gave the same mean rating, there is no interval.");
    const auto biased = std::ranges::count_if(analysis.raters, &RaterCheck::sideBiased);
    const auto inconsistent = std::ranges::count_if(analysis.raters, &RaterCheck::inconsistent);
    remarkIf(biased + inconsistent > 0,
             fmt::format("Flagged: {} for side bias and {} as inconsistent. They are {}.", biased, inconsistent,
                         analysis.settings.excludeFlagged ? "left out" : "included"));
    const auto inattentive =
        std::ranges::count_if(analysis.raters, [](const RaterCheck& each) { return each.failedChecks > 0; });
    remarkIf(inattentive > 0, fmt::format("{} failed an attention check, and are {}.", inattentive,
                                          analysis.settings.excludeFlagged ? "left out" : "included"));
    remarkIf(analysis.unseenTrials > 0, fmt::format("Left out as interrupted or mostly never drawn: {}.",
                                                    counted(analysis.unseenTrials, "trial")));
    const Thresholds& thresholds = analysis.thresholds;
    remarkIf(thresholds.tooKeen + thresholds.tooDull > 0,
             fmt::format("{} noticed even the weakest level, and {} not even the strongest. Their thresholds are only "
                         "bounds, so the mean lies nearer the middle of the levels than it should.",
                         thresholds.tooKeen, thresholds.tooDull));
    remarkIf(analysis.sideP < 0.05,
             fmt::format("The group favours one side: {} chose left more often, and {} right (p: {}).",
                         analysis.leaningLeft, analysis.leaningRight, cellText(analysis.sideP, Shown::PValue)));
    remarkIf(!std::isnan(analysis.droppedShare),
             fmt::format("{:.2f}% of frames were dropped.", 100 * analysis.droppedShare));
    remarkIf(analysis.shrunkTrials > 0,
             fmt::format("In {}, the clips were shrunk to fit the screen.", counted(analysis.shrunkTrials, "trial")));
    return remarks;
}

std::string displayText(const Display& display, std::optional<double> distanceCm) {
    if (display.width == 0) return {};
    std::string text =
        fmt::format("{}, {}×{} pixels at {:.4g} Hz", display.model, display.width, display.height, display.hertz);
    if (display.widthMm <= 0) return text;
    text += fmt::format(", {:.0f} mm wide", display.widthMm);
    if (distanceCm)
        text +=
            fmt::format(", {:.0f} pixels a degree", 10 * *distanceCm * radians(1) * display.width / display.widthMm);
    return text;
}

std::vector<std::string> methodOf(const Study& study, const Analysis& analysis) {
    const Design& design = study.design;
    // Without participants a design need not be whole.
    if (!problemsOf(design).empty()) return {"The design is not complete."};
    if (design.isImported()) {
        return {
            "The answers were collected with another program, so Sightline knows nothing of the clips or the "
            "procedure. " +
                design.instructions,
            attritionOf(study, analysis), statisticsOf(design), flagsOf(analysis)};
    }
    const std::string scores =
        design.method == Method::Hazard
            ? fmt::format(
                  "The onset is the first frame in which, by rays, a fifth of the hazard would be in sight without "
                  "holograms. Cover is the mean share of it that they hide over the next {:g} s. Times are taken "
                  "where frames are handed to the window system, and so include the display's and the keyboard's "
                  "delay.",
                  coverSeconds)
            : "PSNR comes from a clip's mean squared error over R, G and B, and SSIM is its mean over frames. A "
              "replayed "
              "clip is measured against the true view, and any other against the first condition.";
    return {procedureOf(design),
            orderOf(design),
            viewingOf(study, analysis),
            attritionOf(study, analysis),
            statisticsOf(design),
            flagsOf(analysis),
            scores};
}

}  // namespace sightline::study
