#include "privacy/audit/audit.h"

#include <fmt/format.h>

#include <set>

#include "privacy/audit/spread_work.h"
#include "privacy/audit/verdicts.h"
#include "privacy/defence/calibrate.h"
#include "privacy/defence/disturb_dataset.h"

namespace sightline {
namespace {

constexpr const char* needsSessions =
    "an audit needs at least two people with recordings from two sessions each, of 3 s or more, since it measures "
    "being recognised next time";

const RecordingSet& testedSet(const AuditCase& subject) {
    return subject.released ? *subject.released : subject.raw;
}

/// Shorter names first, which puts 2 before 10.
std::vector<std::string> peopleOf(const RecordingSet& set) {
    std::set<std::pair<std::size_t, std::string>> ordered;
    for (const RecordingSource& source : set.sources) ordered.emplace(source.label.person.size(), source.label.person);
    std::vector<std::string> people;
    people.reserve(ordered.size());
    for (const auto& [length, name] : ordered) people.push_back(name);
    return people;
}

/// Whether the raw recordings are of the released people, in sessions of the same names.
bool labelsMatch(const AuditCase& subject) {
    std::set<std::pair<std::string, std::string>> known;
    for (const RecordingSource& source : subject.raw.sources) known.emplace(source.label.person, source.label.scene);
    const std::vector<RecordingSource>& tested = testedSet(subject).sources;
    return 2 * std::ranges::count_if(tested,
                                     [&](const RecordingSource& source) {
                                         return known.contains({source.label.person, source.label.scene});
                                     }) >
           std::ssize(tested);
}

std::vector<AuditAttacker> chooseAttackers(const AuditCase& subject, const AuditSettings& settings,
                                           std::vector<std::string>& notes) {
    const bool holdsRaw = (subject.defence || subject.released) && labelsMatch(subject);
    if (subject.released && !holdsRaw && !subject.raw.sources.empty()) {
        notes.emplace_back(
            "the released people and sessions are not named as the raw ones are, so no attacker who holds raw motion "
            "was tried, and the true risk is higher. Give the release's --key");
    } else if (subject.released && holdsRaw && !subject.defence) {
        notes.emplace_back(
            "the informed attacker, who is often the strongest, was not tried, since it must run the defence itself. "
            "If that is one of ours, add --mechanism and its settings");
    }
    std::vector<AuditAttacker> chosen = subject.attackers;
    std::erase_if(chosen, [&](const AuditAttacker& attacker) {
        const bool wanted = settings.attackers.empty() ? !(settings.quick && attacker.bySecond)
                                                       : std::ranges::count(settings.attackers, attacker.name) > 0;
        return !wanted || (attacker.knowledge != Knowledge::Adaptive && !holdsRaw) ||
               (attacker.knowledge == Knowledge::Informed && !subject.defence);
    });
    // With no defence to know of, every kind of knowledge comes to the same.
    if (chosen.empty() && !subject.defence && !subject.released) {
        for (AuditAttacker attacker : subject.attackers) {
            attacker.knowledge = Knowledge::Adaptive;
            if (std::ranges::count(settings.attackers, attacker.name) > 0) chosen.push_back(attacker);
        }
    }
    if (chosen.empty()) throw InputError("none of the chosen attackers can be tried on these recordings");
    return chosen;
}

AuditPlan makePlan(const AuditCase& subject, const AuditSettings& settings, AuditResult& result) {
    std::vector<RecordingSource> sources = testedSet(subject).sources;
    if (subject.released && labelsMatch(subject)) std::ranges::copy(subject.raw.sources, std::back_inserter(sources));
    AuditPlan plan{subject,         settings, chooseAttackers(subject, settings, result.notes),
                   {profileView()}, {},       SessionNumbers(sources)};
    for (const AuditAttacker& attacker : plan.attackers) {
        if (plan.viewOf(attacker) == plan.views.size()) plan.views.push_back(attacker.view);
    }
    for (const std::string& person : result.people) plan.personNumbers.emplace(person, plan.personNumbers.size());
    std::map<std::string, std::set<std::string>> sessions;
    for (const RecordingSource& source : testedSet(subject).sources)
        sessions[source.label.person].insert(source.label.scene);
    if (std::ranges::count_if(sessions, [](const auto& own) { return own.second.size() > 1; }) < 2)
        throw TooFewSessions(needsSessions);
    return plan;
}

void keepProfiles(const Edition& edition, std::vector<Eigen::RowVectorXf>& profiles) {
    std::map<int, float> counts;
    for (const SeenRecording& seen : edition) {
        const WindowTable& windows = seen.windows[0].values;
        if (windows.rows() == 0) continue;
        Eigen::RowVectorXf& mean = profiles[seen.person];
        if (mean.size() == 0) mean.setZero(windows.cols());
        mean += (windows.colwise().mean() - mean) / ++counts[seen.person];
    }
}

}  // namespace

DefenceFunction defenceOf(const DisturbSettings& settings, const Progress& progress) {
    return [settings, progress, calibration = calibrationOf(settings)](const Recording& raw, std::uint64_t seed) {
        DisturbSettings seeded = settings;
        seeded.seed = seed;
        return disturbRecording(raw, seeded, calibration, progress).trajectory;
    };
}

SettingList AuditSettings::describe() {
    std::vector<std::string> names;
    for (const AuditAttacker& attacker : auditAttackers()) names.push_back(attacker.name);
    return {
        Setting("seeds", &seeds, "Seeds", "How many releases are made and attacked.").between(1, 100),
        Setting("quick", &quick, "Quick", "Leave out the slow attackers, who look at single seconds."),
        Setting("attackers", &attackers, "Attackers", "Only these. Leaving one out can only flatter a defence.")
            .oneOf(names)
            .advanced(),
        Setting("rehearsals", &rehearsals, "Rehearsals", "How often the informed attacker runs the defence itself.")
            .between(1, 100)
            .advanced(),
        Setting("lineup", &lineup, "Line-up", "The most people who are told apart at once. More are split into groups.")
            .between(4, 100'000)
            .advanced(),
        Setting("seed", &seed, "First seed", "For the releases, and the attackers' own random choices.").advanced()};
}

const AttackerResult* AuditResult::strongestFromHead() const {
    const auto found = std::ranges::find_if(attackers, &AttackerResult::headOnly);
    return found == attackers.end() ? nullptr : &*found;
}

AuditResult audit(const AuditCase& subject, const AuditSettings& settings, const Progress& progress) {
    AuditResult result;
    result.people = peopleOf(testedSet(subject));
    result.profiles.resize(result.people.size());
    result.notes = testedSet(subject).notes;
    result.seeds = subject.defence && !subject.released ? settings.seeds : 1;
    for (const RecordingSource& source : testedSet(subject).sources) result.recordings.push_back(source.name);
    const AuditPlan plan = makePlan(subject, settings, result);

    const int lineups = (static_cast<int>(result.people.size()) + settings.lineup - 1) / settings.lineup;
    if (lineups > 1) {
        result.notes.push_back(
            fmt::format("the people were told apart within {} groups, which is easier than among all {}. See --lineup",
                        lineups, result.people.size()));
    }
    std::vector<std::vector<Verdicts>> byAttacker(plan.attackers.size());
    MeanCost cost;
    for (int group = 0; group < lineups; ++group) {
        const Progress own = progress.part(1.0 * group / lineups, (group + 1.0) / lineups);
        const Lineup lineup = describeLineup(
            plan, [&](int person) { return person % lineups == group; }, own.part(0, 0.5));
        const int attackers = static_cast<int>(plan.attackers.size());
        // Folds vary slowest, since some may be empty and every rank should get its share of the others.
        const auto folds = spreadWork<std::vector<Verdicts>>(
            subject.cluster, attackers * auditFolds, own.part(0.5, 1), "Attacking",
            [&](int i) { return attackFold(plan, lineup, plan.attackers[i % attackers], i / attackers, own); });
        for (std::size_t i = 0; i < folds.size(); ++i) {
            std::vector<Verdicts>& all = byAttacker[i % attackers];
            all.resize(folds[i].size());
            for (std::size_t learner = 0; learner < all.size(); ++learner) all[learner].add(folds[i][learner]);
        }
        keepProfiles(lineup.editions[lineup.tested[0]], result.profiles);
        for (const DisturbanceCost& each : lineup.costs) cost.add(each);
        std::ranges::copy(lineup.notes, std::back_inserter(result.notes));
    }

    for (std::size_t i = 0; i < byAttacker.size(); ++i) {
        progress.throwIfCancelled();
        const std::vector<RecordingVerdict>& tests = byAttacker[i][0].recordings;
        if (tests.empty()) continue;
        if (result.attackers.empty()) {
            for (const RecordingVerdict& test : tests) result.chance += 1.0 / test.choices;
            result.chance /= static_cast<double>(tests.size());
        }
        result.attackers.push_back(summariseAttacker(plan.attackers[i], std::move(byAttacker[i])));
    }
    if (result.attackers.empty()) throw TooFewSessions(needsSessions);
    std::ranges::stable_sort(result.attackers, std::greater(),
                             [](const AttackerResult& each) { return each.rate.value; });
    result.cost = cost.mean();
    result.notes = foldNotes(result.notes);
    return result;
}

}  // namespace sightline
