#include "study/analysis/simulation.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"

namespace sightline::study {

SettingList SimulationSettings::describe() {
    return {
        Setting("participants", &participants, "Participants", "How many to make up.").between(1, 99'999),
        Setting("scores", &scores, "Planted scores", "Log-odds, one for each condition; equal if not given.")
            .between(-50, 50),
        Setting("taste_spread", &tasteSpread, "Taste spread", "How far each one's scores stray.").between(0, 10),
        Setting("careless", &careless, "Careless", "How many of them answer at random.").between(0, 99'999),
        Setting("seed", &seed, "Seed", "For the made-up answers."),
    };
}

SimulatedRater::SimulatedRater(const Design& design, const SimulationSettings& settings, int index)
    : chosen_(design.chosen),
      scales_(design.scales.size()),
      random_(settings.seed, index),
      careless_(index < settings.careless),
      tastes_(settings.scores) {
    if (!tastes_.empty() && tastes_.size() != design.conditions.size()) {
        throw InputError(
            fmt::format("{} scores were given for {} conditions", tastes_.size(), design.conditions.size()));
    }
    tastes_.resize(design.conditions.size());
    for (double& taste : tastes_) taste += settings.tasteSpread * random_.normal();
}

Answer SimulatedRater::answer(const Trial& trial) {
    Answer answer;
    answer.trial = trial;
    if (trial.right != noCondition) {
        const double lead = careless_ ? 0 : tastes_[trial.left] - tastes_[trial.right];
        const bool prefersLeft = random_.chance(1 / (1 + std::exp(-lead)));
        answer.side = prefersLeft == (chosen_ == Chosen::Better) ? Side::Left : Side::Right;
    }
    for (std::size_t scale = 0; scale < scales_; ++scale) {
        const auto felt = static_cast<int>(std::lround(3 + tastes_[answer.rated()] + 0.6 * random_.normal()));
        answer.ratings[scale] = careless_ ? 1 + random_.below(scalePoints) : std::clamp(felt, 1, scalePoints);
    }
    answer.responseMs = static_cast<int>(4000 * std::exp(0.4 * random_.normal()));
    return answer;
}

Study simulate(Study study, const SimulationSettings& settings) {
    constexpr double mostAnswers = 5e6;
    if (1.0 * settings.participants * trialCount(study.design) > mostAnswers) {
        throw InputError(fmt::format("that would make more than the limit of {:.0f} answers", mostAnswers));
    }
    study.simulated = true;
    study.participants.assign(settings.participants, {});
    for (int index = 0; index < settings.participants; ++index) {
        Participant& participant = study.participants[index];
        participant.code = fmt::format("SYN{}-{:04}", (index + 1) / 10'000, (index + 1) % 10'000);
        participant.seat.number = index;
        SimulatedRater rater(study.design, settings, index);
        for (const Trial& trial : trialOrder(study.design, participant.seat)) {
            participant.answers.push_back(rater.answer(trial));
        }
        for (int question = 0; question < std::ssize(study.design.questions); ++question) {
            participant.replies[question] = "";
        }
    }
    return study;
}

}  // namespace sightline::study
