#include "study/analysis/task_results.h"

#include "core/statistics/inference.h"
#include "core/statistics/psychometric.h"
#include "study/design/questionnaire.h"

namespace sightline::study {
namespace {

double dPrimeOf(const Sensitivity& each) {
    const int hits = each.count(Detection::Hit);
    const int falseAlarms = each.count(Detection::FalseAlarm);
    return dPrime(hits, hits + each.count(Detection::Miss) + each.count(Detection::Early), falseAlarms,
                  falseAlarms + each.count(Detection::Rejection));
}

double meanCover(const Study& study, int condition) {
    std::vector<double> covers;
    for (int excerpt = study.design.practiceTrials; excerpt < std::ssize(study.design.excerpts); ++excerpt) {
        const double cover = study.clips[study.design.clipIndex(condition, excerpt)].cover;
        if (!std::isnan(cover)) covers.push_back(cover);
    }
    return meanOf(covers).value;
}

std::vector<double> scoresOn(const Subscale& subscale, const Block& block, const std::vector<int>& questions,
                             const People& people) {
    const std::vector<std::string> options = linesOf(block.options);
    std::vector<double> scores(people.size(), questions.empty() ? unknown : 0);
    for (std::size_t i = 0; i < people.size() && !questions.empty(); ++i) {
        for (const Subscale::Item& item : subscale.items) {
            const auto reply = people[i]->replies.find(questions[item.index]);
            const auto option =
                reply == people[i]->replies.end() ? options.end() : std::ranges::find(options, reply->second);
            const auto place =
                static_cast<double>(item.reversed ? options.end() - option - 1 : option - options.begin());
            scores[i] += option == options.end() ? unknown : block.first + place;
        }
        scores[i] *= subscale.weight;
    }
    return scores;
}

}  // namespace

std::vector<Sensitivity> sensitivitiesOf(const Study& study, const People& people) {
    const Design& design = study.design;
    std::vector<Sensitivity> pooled(design.conditions.size());
    std::vector<std::vector<Sensitivity>> own(people.size(), pooled);
    for (std::size_t i = 0; i < people.size(); ++i) {
        for (const Answer& answer : people[i]->answers) {
            if (!answer.counts()) continue;
            const int detection = static_cast<int>(detectionOf(answer, design));
            ++own[i][answer.trial.left].counts[detection];
            ++pooled[answer.trial.left].counts[detection];
        }
    }
    for (int condition = 0; condition < std::ssize(pooled); ++condition) {
        std::vector<double> leftOut;
        for (const std::vector<Sensitivity>& each : own) {
            Sensitivity rest = pooled[condition];
            std::ranges::transform(rest.counts, each[condition].counts, rest.counts.begin(), std::minus());
            leftOut.push_back(dPrimeOf(rest));
        }
        pooled[condition].dPrime = jackknife(dPrimeOf(pooled[condition]), leftOut);
        pooled[condition].cover = meanCover(study, condition);
    }
    return pooled;
}

double strengthOf(double level, const Design& design) {
    return levelOf(design.conditions.back()) > levelOf(design.conditions[1]) ? std::log(level) : -std::log(level);
}

Thresholds thresholdsOf(const Design& design, const People& people, const Progress& progress) {
    std::vector<double> xs;
    for (std::size_t i = 1; i < design.conditions.size(); ++i)
        xs.push_back(strengthOf(levelOf(design.conditions[i]), design));
    Thresholds found;
    found.right.assign(xs.size(), {0, 0});
    if (people.empty()) return found;
    std::vector<std::vector<Tally>> right(people.size(), found.right);
    for (std::size_t i = 0; i < people.size(); ++i) {
        for (const Answer& answer : people[i]->answers) {
            if (!answer.counts()) continue;
            const int level = std::max(answer.trial.left, answer.trial.right) - 1;
            for (Tally* tally : {&right[i][level], &found.right[level]}) {
                *tally = {tally->sum + (answer.preferred(design.chosen) == 0 ? 1 : 0), tally->count + 1};
            }
        }
    }
    const double step = (xs.back() - xs.front()) / static_cast<double>(xs.size() - 1);
    const PsychometricFit fit = fitPsychometric(xs, right, xs.front() - step, xs.back() + step, progress);
    const double sign = strengthOf(std::numbers::e, design);
    std::vector<double> logarithms;
    for (const double x : fit.thresholds) {
        found.own.push_back(std::exp(logarithms.emplace_back(sign * x)));
        found.tooKeen += x < xs.front() ? 1 : 0;
        found.tooDull += x > xs.back() ? 1 : 0;
    }
    const Estimate mean = meanOf(logarithms);
    found.mean = {std::exp(mean.value), mean.error, std::exp(mean.low), std::exp(mean.high)};
    found.slope = fit.slope;
    return found;
}

std::vector<SubjectModel> subjectModelsOf(const Design& design, const People& people, const Progress& progress) {
    std::vector<SubjectModel> models;
    if (design.asksChoice() || design.method == Method::Hazard || people.size() < 2) return models;
    for (int scale = 0; scale < std::ssize(design.scales); ++scale) {
        std::vector<Opinion> opinions;
        for (int i = 0; i < std::ssize(people); ++i) {
            for (const Answer& answer : people[i]->answers) {
                if (!answer.counts()) continue;
                opinions.push_back({i, design.clipIndex(ratedCondition(answer, design), answer.trial.excerpt),
                                    ratingOf(answer, design, scale)});
            }
        }
        models.push_back(fitSubjectModel(opinions, static_cast<int>(people.size()), design.clipCount(), progress));
    }
    return models;
}

std::vector<SubscaleScores> subscaleScoresOf(const Design& design, const People& people) {
    std::vector<SubscaleScores> all;
    for (int index = 0; index < std::ssize(design.blocks) && !people.empty(); ++index) {
        const Block& block = design.blocks[index];
        const auto scoresAt = [&](const Subscale& subscale, Moment moment) {
            const std::vector<QuestionPage> pages = questionPages(design, moment);
            const auto page = std::ranges::find(pages, std::optional(index), &QuestionPage::block);
            return scoresOn(subscale, block, page == pages.end() ? std::vector<int>() : page->questions, people);
        };
        for (const Subscale& subscale : subscalesOf(block)) {
            all.push_back(
                {index, subscale.name, scoresAt(subscale, Moment::Before), scoresAt(subscale, Moment::After)});
        }
    }
    return all;
}

}  // namespace sightline::study
