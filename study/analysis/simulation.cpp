#include "study/analysis/simulation.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/statistics/inference.h"
#include "core/statistics/psychometric.h"
#include "study/analysis/task_results.h"
#include "study/design/questionnaire.h"

namespace sightline::study {

SettingList SimulationSettings::describe() {
    return {
        Setting("participants", &participants, "Participants", "How many to make up.").between(1, 99'999),
        Setting(
            "scores", &scores, "Planted scores",
            "One for each condition: log-odds in a pair study, points of a five-point scale, or d′ in a hazard study.")
            .between(-50, 50),
        Setting("taste_spread", &tasteSpread, "Taste spread",
                "How far each one's scores, or the logarithm of their threshold, stray.")
            .between(0, 10),
        Setting("reaction_ms", &reactionMs, "Reaction times",
                "In a hazard study, each condition's mean; 700 if not given.")
            .in("ms")
            .between(150, 10'000),
        Setting("false_alarms", &falseAlarms, "False-alarm rate", "In a hazard study.").between(0.001, 0.999),
        Setting("threshold", &threshold, "Planted threshold", "On a staircase; its middle if not given.")
            .between(1e-9, 1e9),
        Setting("careless", &careless, "Careless", "How many of them answer at random.").between(0, 99'999),
        Setting("seed", &seed, "Seed", "For the made-up answers."),
    };
}

SettingList SimulationSettings::describeEffects(Method method) {
    if (method == Method::Staircase) return only(describe(), {"threshold", "taste_spread"});
    if (method == Method::Hazard) return only(describe(), {"scores", "taste_spread", "reaction_ms", "false_alarms"});
    return only(describe(), {"scores", "taste_spread"});
}

SimulatedRater::SimulatedRater(const Design& design, const SimulationSettings& settings, int index)
    : design_(design),
      settings_(settings),
      random_(settings.seed, index),
      careless_(index < settings.careless),
      tastes_(settings.scores) {
    constexpr double usualDPrime = 2;
    constexpr double usualReactionMs = 700;
    const std::size_t conditions = design.conditions.size();
    for (const auto& [given, noun] :
         {std::pair{tastes_.size(), "scores"}, {settings.reactionMs.size(), "reaction times"}}) {
        if (given != 0 && given != conditions)
            throw InputError(fmt::format("{} {} were given for {} conditions", given, noun, conditions));
    }
    tastes_.resize(conditions, design.method == Method::Hazard ? usualDPrime : 0);
    settings_.reactionMs.resize(conditions, usualReactionMs);
    for (double& taste : tastes_) taste += settings.tasteSpread * random_.normal();
    if (design.method != Method::Staircase) return;
    for (const Condition& condition : design.conditions) strengths_.push_back(strengthOf(levelOf(condition), design));
    threshold_ = settings.threshold ? strengthOf(*settings.threshold, design) : (strengths_[1] + strengths_.back()) / 2;
    threshold_ += settings.tasteSpread * random_.normal();
}

double SimulatedRater::chanceOfPreferringLeft(const Trial& trial) const {
    constexpr double staircaseSlope = 3;
    if (careless_) return 0.5;
    if (design_.method != Method::Staircase) return 1 / (1 + std::exp(tastes_[trial.right] - tastes_[trial.left]));
    const double right = chanceOfRight(strengths_[std::max(trial.left, trial.right)], threshold_, staircaseSlope);
    return trial.left == 0 ? right : 1 - right;
}

double SimulatedRater::impressionOf(const Answer& answer) const {
    constexpr double top = 2;
    if (design_.method != Method::Degradation && design_.method != Method::Comparison) return tastes_[answer.rated()];
    return (design_.method == Method::Degradation ? top : 0) + tastes_[answer.trial.right] - tastes_[answer.trial.left];
}

void SimulatedRater::watchForHazard(Answer& answer) {
    constexpr double reactionSpread = 0.25;
    constexpr double shareRead = 0.8;
    const Excerpt& excerpt = design_.excerpts[answer.trial.excerpt];
    const double signal = excerpt.hasHazard() && !careless_ ? tastes_[answer.trial.left] : 0;
    if (random_.chance(normalCdf(signal + normalQuantile(settings_.falseAlarms)))) {
        const double factor = std::exp(reactionSpread * (random_.normal() - reactionSpread / 2));
        answer.reactionMs = static_cast<int>(std::lround(settings_.reactionMs[answer.trial.left] * factor));
        answer.pressedFrame = static_cast<int>(answer.reactionMs * design_.framesPerSecond / 1000);
    }
    answer.picked =
        !careless_ && random_.chance(shareRead) ? readingOf(design_, excerpt).right : 1 + random_.below(pickOptions);
}

Answer SimulatedRater::answer(const Trial& trial) {
    constexpr double ratingNoise = 0.6;
    Answer answer;
    answer.trial = trial;
    if (trial.dictated > 0) {
        answer.picked = careless_ ? 1 + random_.below(pickOptions) : trial.dictated;
        return answer;
    }
    if (design_.method == Method::Hazard) watchForHazard(answer);
    if (design_.asksChoice()) {
        const bool prefersLeft = random_.chance(chanceOfPreferringLeft(trial));
        answer.side = prefersLeft == (design_.chosen == Chosen::Better) ? Side::Left : Side::Right;
    }
    for (std::size_t scale = 0; scale < design_.scales.size(); ++scale) {
        const int points = design_.scales[scale].points;
        const double felt =
            (1 + points) / 2.0 + (points - 1) / 4.0 * (impressionOf(answer) + ratingNoise * random_.normal());
        answer.ratings[scale] = careless_ ? 1 + random_.below(points) : std::clamp<double>(std::round(felt), 1, points);
    }
    answer.responseMs = static_cast<int>(4000 * std::exp(0.4 * random_.normal()));
    return answer;
}

Participant simulatedParticipant(const Design& design, const SimulationSettings& settings, int index) {
    Participant participant;
    participant.code = fmt::format("SYN{}-{:04}", (index + 1) / 10'000, (index + 1) % 10'000);
    participant.seat.number = index;
    SimulatedRater rater(design, settings, index);
    const std::vector<Trial> order = trialOrder(design, participant.seat);
    while (participant.answers.size() < order.size()) {
        participant.answers.push_back(rater.answer(nextTrial(design, order, participant.answers)));
    }
    return participant;
}

Study simulate(Study study, const SimulationSettings& settings) {
    constexpr double mostAnswers = 5e6;
    if (1.0 * settings.participants * trialCount(study.design) > mostAnswers) {
        throw InputError(fmt::format("that would make more than the limit of {:.0f} answers", mostAnswers));
    }
    study.simulated = true;
    study.withdrawals = 0;
    study.participants.clear();
    const auto questions = std::ssize(allQuestions(study.design));
    for (int index = 0; index < settings.participants; ++index) {
        Participant& participant = study.participants.emplace_back(simulatedParticipant(study.design, settings, index));
        for (int question = 0; question < questions; ++question) participant.replies[question] = "";
    }
    return study;
}

}  // namespace sightline::study
