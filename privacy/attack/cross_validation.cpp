#include "privacy/attack/cross_validation.h"

#include <atomic>
#include <map>
#include <numeric>

#include "core/arithmetic/random.h"
#include "core/process/parallel.h"

namespace sightline {
namespace {

/// What the attacker said of one stretch.
struct Verdict {
    int person = 0;
    int truth = 0;
    std::vector<int> windows;
    int vote = 0;
    double chance = 0;
};

Verdict verdictFrom(const WindowTable& odds, int person, int truth, double chance) {
    Verdict verdict{person, truth, std::vector<int>(odds.rows()), 0, chance};
    for (Eigen::Index row = 0; row < odds.rows(); ++row) odds.row(row).maxCoeff(&verdict.windows[row]);
    odds.colwise().sum().maxCoeff(&verdict.vote);
    return verdict;
}

/// One person's windows are not independent, so it is people that are resampled.
Estimate rateOf(const std::vector<Verdict>& verdicts, double (*score)(const Verdict& verdict)) {
    std::map<int, Tally> byPerson;
    for (const Verdict& verdict : verdicts) {
        Tally& own = byPerson.try_emplace(verdict.person, Tally{0, 0}).first->second;
        own = {own.sum + score(verdict), own.count + 1};
    }
    std::vector<Tally> people;
    people.reserve(byPerson.size());
    for (const auto& [person, own] : byPerson) people.push_back(own);
    return bootstrapRatio(people);
}

ProtocolResult tally(const std::vector<Verdict>& verdicts, int classes) {
    ProtocolResult result;
    result.window = rateOf(verdicts, [](const Verdict& each) {
        return static_cast<double>(std::ranges::count(each.windows, each.truth)) /
               static_cast<double>(each.windows.size());
    });
    result.vote = rateOf(verdicts, [](const Verdict& each) { return each.vote == each.truth ? 1.0 : 0.0; });
    result.confusion.setZero(classes, classes);
    for (const Verdict& verdict : verdicts) {
        result.chance += verdict.chance / static_cast<double>(verdicts.size());
        for (const int named : verdict.windows) ++result.confusion(verdict.truth, named);
    }
    return result;
}

}  // namespace

CrossValidation::CrossValidation(const Cohort& known, Protocol protocol, AttackSettings settings,
                                 std::vector<int> classOfPerson)
    : known_(known),
      protocol_(protocol),
      settings_(std::move(settings)),
      attacker_(attackerNamed(settings_.attacker)),
      classOfPerson_(std::move(classOfPerson)),
      plan_(planFolds(known, protocol)),
      classifiers_(plan_.folds.size()) {
    if (classOfPerson_.empty()) {
        classOfPerson_.resize(known.people.size());
        std::iota(classOfPerson_.begin(), classOfPerson_.end(), 0);
    }
    classes_ = std::ranges::max(classOfPerson_) + 1;
}

std::vector<WindowFeatures> CrossValidation::describe(const FoldPlan& plan, const Progress& progress) const {
    std::vector<WindowFeatures> features(plan.stretches.size());
    parallelFor(static_cast<int>(features.size()), [&](int i) {
        progress.throwIfCancelled();
        features[i] = attacker_.describe(plan.stretches[i], known_.channels, plan.stride);
    });
    return features;
}

std::vector<bool> CrossValidation::classesIn(const Fold& fold) const {
    std::vector<bool> met(classes_);
    for (const int stretch : fold.training) met[classOfPerson_[plan_.stretches[stretch].person]] = true;
    return met;
}

Classifier CrossValidation::train(std::size_t fold, const Progress& progress) const {
    TrainingSet training{{},
                         {},
                         classes_,
                         Random(settings_.seed, fold).bits(),
                         settings_.trees,
                         settings_.depth,
                         settings_.details,
                         [&] { progress.throwIfCancelled(); }};
    const std::vector<int>& stretches = plan_.folds[fold].training;
    for (const int i : stretches) {
        training.labels.insert(training.labels.end(), features_[i].values.rows(),
                               classOfPerson_[plan_.stretches[i].person]);
    }
    training.windows.resize(std::ssize(training.labels), features_.front().values.cols());
    float* next = training.windows.data();
    for (const int i : stretches) next = std::copy_n(features_[i].values.data(), features_[i].values.size(), next);
    return attacker_.train(training);
}

std::optional<ProtocolResult> CrossValidation::test(const Cohort& unknown, const Progress& progress) {
    if (features_.empty()) features_ = describe(plan_, progress);
    const FoldPlan plan = planFolds(unknown, protocol_);
    const std::vector<WindowFeatures> otherFeatures =
        &unknown == &known_ ? std::vector<WindowFeatures>() : describe(plan, progress);
    const std::vector<WindowFeatures>& features = &unknown == &known_ ? features_ : otherFeatures;

    std::vector<std::vector<Verdict>> verdicts(plan.folds.size());
    std::atomic<int> done = 0;
    parallelFor(static_cast<int>(plan.folds.size()), [&](int fold) {
        const std::vector<bool> met = classesIn(plan_.folds[fold]);
        const auto choices = static_cast<double>(std::ranges::count(met, true));
        for (const int i : plan.folds[fold].test) {
            const int person = plan.stretches[i].person;
            // Someone whom the attacker has never met would lower the rate without being protected.
            if (choices < 2 || !met[classOfPerson_[person]]) continue;
            if (!classifiers_[fold].odds) classifiers_[fold] = train(fold, progress);
            verdicts[fold].push_back(
                verdictFrom(classifiers_[fold].odds(features[i].values), person, classOfPerson_[person], 1 / choices));
        }
        progress.report(++done / static_cast<double>(plan.folds.size()), "Attacking");
    });

    std::vector<Verdict> all;
    for (std::vector<Verdict>& some : verdicts) std::ranges::move(some, std::back_inserter(all));
    if (all.empty()) return std::nullopt;
    ProtocolResult result = tally(all, classes_);
    if (settings_.details) result.importance = rankFeatures();
    return result;
}

std::vector<std::pair<std::string, double>> CrossValidation::rankFeatures() const {
    const std::vector<std::string>& names = features_.front().names;
    Eigen::VectorXd total = Eigen::VectorXd::Zero(std::ssize(names));
    for (const Classifier& classifier : classifiers_) {
        if (classifier.importance.size() > 0) total += classifier.importance;
    }
    std::vector<std::pair<std::string, double>> ranking;
    const double sum = total.sum();
    for (Eigen::Index i = 0; i < total.size() && sum > 0; ++i) ranking.emplace_back(names[i], total[i] / sum);
    std::ranges::stable_sort(ranking, std::greater(), &std::pair<std::string, double>::second);
    return ranking;
}

}  // namespace sightline
