#include "privacy/audit/attributes.h"

#include <fmt/format.h>

#include <Eigen/Cholesky>
#include <numeric>
#include <set>

#include "core/files/json.h"

namespace sightline {
namespace {

constexpr std::size_t fewestForAttribute = 8;
constexpr int fewestInClass = 3;
constexpr int attributeFolds = 8;
/// Height shows in one feature and liveliness in many, so several numbers of features are tried.
constexpr std::array featureCounts{1, 6, 40};

struct Witness {
    const Eigen::RowVectorXf* profile = nullptr;
    std::string cell;
};

/// Ridge regression on the `count` features that go with the targets best. All are centred.
Eigen::MatrixXd fitWeights(const Eigen::MatrixXd& features, const Eigen::MatrixXd& targets, int count) {
    const Eigen::VectorXd lengths = features.colwise().norm().cwiseMax(1e-9);
    const Eigen::VectorXd links = (features.transpose() * targets).rowwise().norm().cwiseQuotient(lengths);
    std::vector<int> best(features.cols());
    std::iota(best.begin(), best.end(), 0);
    std::ranges::stable_sort(best, std::greater(), [&](int feature) { return links[feature]; });
    best.resize(std::min<std::size_t>(count, best.size()));
    const Eigen::MatrixXd chosen = features(Eigen::all, best);
    Eigen::MatrixXd products = chosen.transpose() * chosen;
    const double ridge = count / static_cast<double>(features.rows());
    products.diagonal() = (1 + ridge) * products.diagonal().array() + 1e-9;
    Eigen::MatrixXd weights = Eigen::MatrixXd::Zero(features.cols(), targets.cols());
    weights(best, Eigen::all) = products.llt().solve(chosen.transpose() * targets).eval();
    return weights;
}

struct Guesses {
    /// The mean of the other folds' targets, and what the motion adds to it.
    Eigen::MatrixXd blind;
    Eigen::MatrixXd change;
};

Guesses guessUnmet(const std::vector<Witness>& people, const Eigen::MatrixXd& targets, int featureCount) {
    Eigen::MatrixXd features(people.size(), people[0].profile->size());
    for (int i = 0; i < features.rows(); ++i) features.row(i) = people[i].profile->cast<double>();
    Guesses guesses{targets, targets};
    for (int fold = 0; fold < attributeFolds; ++fold) {
        std::vector<int> known;
        std::vector<int> unmet;
        for (int i = 0; i < features.rows(); ++i) (i % attributeFolds == fold ? unmet : known).push_back(i);
        const Eigen::MatrixXd centred = features.rowwise() - features(known, Eigen::all).colwise().mean();
        const Eigen::MatrixXd knownTargets = targets(known, Eigen::all);
        const Eigen::RowVectorXd usual = knownTargets.colwise().mean();
        const Eigen::MatrixXd weights =
            fitWeights(centred(known, Eigen::all), knownTargets.rowwise() - usual, featureCount);
        for (const int i : unmet) {
            guesses.blind.row(i) = usual;
            guesses.change.row(i) = centred.row(i) * weights;
        }
    }
    return guesses;
}

AttributeResult inferNumber(const std::vector<Witness>& people) {
    Eigen::VectorXd truth(people.size());
    for (int i = 0; i < truth.size(); ++i) truth[i] = numberOrBand(people[i].cell).value();
    AttributeResult result{{}, static_cast<int>(people.size()), true, std::numeric_limits<double>::infinity()};
    for (const int count : featureCounts) {
        const Guesses guesses = guessUnmet(people, truth, count);
        result.score = std::min(result.score, (guesses.blind + guesses.change - truth).cwiseAbs().mean());
        result.blind = (guesses.blind - truth).cwiseAbs().mean();
    }
    return result;
}

std::optional<AttributeResult> inferCategory(std::vector<Witness> people) {
    // More are free text.
    constexpr std::size_t mostClasses = 30;
    std::map<std::string, int> sizes;
    for (const Witness& person : people) ++sizes[person.cell];
    std::erase_if(sizes, [](const auto& size) { return size.second < fewestInClass; });
    std::erase_if(people, [&](const Witness& person) { return !sizes.contains(person.cell); });
    if (sizes.size() < 2 || sizes.size() > mostClasses || people.size() < fewestForAttribute) return std::nullopt;
    // In order of class, so that every fold has its share of each.
    std::ranges::stable_sort(people, {}, &Witness::cell);
    Eigen::MatrixXd truth = Eigen::MatrixXd::Zero(std::ssize(people), std::ssize(sizes));
    for (int i = 0; i < truth.rows(); ++i) truth(i, std::distance(sizes.begin(), sizes.find(people[i].cell))) = 1;
    AttributeResult result{{}, static_cast<int>(people.size()), false, 0, 1 / static_cast<double>(sizes.size())};
    for (const int count : featureCounts) {
        const Guesses guesses = guessUnmet(people, truth, count);
        double balanced = 0;
        for (int i = 0; i < truth.rows(); ++i) {
            int named = 0;
            guesses.change.row(i).cwiseQuotient(guesses.blind.row(i)).maxCoeff(&named);
            balanced += truth(i, named) * result.blind / sizes[people[i].cell];
        }
        result.score = std::max(result.score, balanced);
    }
    return result;
}

std::optional<AttributeResult> inferColumn(std::vector<Witness> people) {
    std::erase_if(people, [](const Witness& person) { return std::isnan(numberOrBand(person.cell).value_or(0)); });
    if (people.size() < fewestForAttribute) return std::nullopt;
    std::set<std::string> distinct;
    for (const Witness& person : people) distinct.insert(person.cell);
    const bool numbers =
        std::ranges::all_of(people, [](const Witness& person) { return numberOrBand(person.cell).has_value(); });
    return numbers && distinct.size() > 2 ? inferNumber(people) : inferCategory(people);
}

}  // namespace

std::vector<AttributeResult> inferAttributes(const AuditResult& audited, const PersonTable& table,
                                             const Progress& progress) {
    std::map<std::string, const Eigen::RowVectorXf*> profiles;
    for (std::size_t i = 0; i < audited.people.size(); ++i) {
        if (audited.profiles[i].size() > 0) profiles[audited.people[i]] = &audited.profiles[i];
    }
    std::vector<AttributeResult> results;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        progress.throwIfCancelled();
        std::vector<Witness> people;
        for (const PersonTable::Row& row : table.rows) {
            if (profiles.contains(row.person)) people.push_back({profiles[row.person], row.cells[column]});
        }
        if (people.size() < fewestForAttribute) {
            throw InputError(table.file, fmt::format("has only {} of the recorded people, and attributes need {}",
                                                     people.size(), fewestForAttribute));
        }
        std::optional<AttributeResult> result = column == table.personColumn ? std::nullopt : inferColumn(people);
        if (!result) continue;
        result->name = table.columns[column];
        results.push_back(*result);
    }
    return results;
}

Json toJson(const std::vector<AttributeResult>& attributes) {
    Json rows = Json::array();
    for (const AttributeResult& each : attributes) {
        rows.push_back({{"attribute", each.name},
                        {"people", each.people},
                        {"measure", each.isNumber ? "mean error" : "balanced accuracy"},
                        {"score", each.score},
                        {"blind", each.blind}});
    }
    return rows;
}

}  // namespace sightline
