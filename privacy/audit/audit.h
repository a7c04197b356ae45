#pragma once

#include "core/base/error.h"
#include "core/cluster/cluster.h"
#include "core/statistics/statistics.h"
#include "privacy/audit/audit_attacker.h"
#include "privacy/defence/disturbance_cost.h"
#include "privacy/defence/recording_set.h"
#include "privacy/disturb/disturb_settings.h"

namespace sightline {

/// Any defence. It is called from several threads, and each `seed` must give other noise.
using DefenceFunction = std::function<Trajectory(const Recording& raw, std::uint64_t seed)>;

/// The mechanism that `settings` names, with the audit's seeds in place of its own.
DefenceFunction defenceOf(const DisturbSettings& settings, const Progress& progress = {});

struct AuditSettings {
    int seeds = 3;
    /// Leaves out the attackers who look at single seconds, which take most of the time and are seldom the strongest.
    bool quick = false;
    /// Names from the list of attackers. Empty: all.
    std::vector<std::string> attackers = {};
    int rehearsals = 8;
    int lineup = 500;
    /// The first of the seeds.
    std::uint64_t seed = 1;

    SettingList describe();
};

/// What is audited: `released` if it is given, and otherwise what `defence` makes of `raw`, or `raw` itself.
struct AuditCase {
    RecordingSet raw;
    /// Beside `released`, it is what the informed attacker runs.
    DefenceFunction defence = {};
    /// Its people and sessions are matched to the raw ones by their labels.
    std::optional<RecordingSet> released = {};
    std::vector<AuditAttacker> attackers = auditAttackers();
    /// Keeps every window's scores, which takes memory in proportion to the data.
    bool keepWindows = false;
    Cluster cluster = {};
};

struct WindowScore {
    /// Indexes `AuditResult::recordings`, and then `people`.
    int recording = 0;
    int truth = 0;
    int named = 0;
    int seed = 0;
    float endSeconds = 0;
    /// In deviations from the window's mean score.
    float truthScore = 0;
    float bestOtherScore = 0;
};

/// The lengths of time for which `AttackerResult::bySecondsWatched` is given.
inline constexpr std::array secondsWatched{2, 5, 12, 22, 32, 62, 122, 302};

struct AttackerResult {
    std::string name;
    /// The one that did best, or "sum".
    std::string learner;
    bool headOnly = false;
    bool bySecond = false;
    /// The share of whole recordings named, with an interval from resampling people and seeds.
    Estimate rate;
    Estimate windowRate;
    /// For the question whether a recording is a given person's.
    double equalErrorRate = unknown;
    /// The shares of wrong and of right claims that are accepted, as the threshold falls.
    std::vector<std::array<double, 2>> roc;
    /// The share named when it may also answer "a stranger", and mistakes a tenth of strangers for someone known.
    double openSetRate = unknown;
    /// From the start of each recording. NaN where its first window is longer.
    std::array<double, secondsWatched.size()> bySecondsWatched{};
    /// Each test's true and named person.
    std::vector<std::array<int, 2>> answers;
    std::vector<WindowScore> windows;
};

struct AuditResult {
    /// The strongest first.
    std::vector<AttackerResult> attackers;
    double chance = 0;
    int seeds = 1;
    std::vector<std::string> people;
    /// The names of those that were audited.
    std::vector<std::string> recordings;
    /// Empty unless the defence kept the rows.
    DisturbanceCost cost;
    /// Each person's mean profile, for `inferAttributes`. Empty for someone with no window.
    std::vector<Eigen::RowVectorXf> profiles;
    std::vector<std::string> notes;

    [[nodiscard]] const AttackerResult& strongest() const { return attackers.front(); }
    /// Null if no such attacker ran.
    [[nodiscard]] const AttackerResult* strongestFromHead() const;
};

/// Fewer than two people have recordings from two sessions, so nobody can be recognised next time.
struct TooFewSessions : InputError {
    using InputError::InputError;
};

/// Runs every attacker on whole recordings, across sessions. It holds one recording's poses for each thread.
AuditResult audit(const AuditCase& subject, const AuditSettings& settings = {}, const Progress& progress = {});

}  // namespace sightline
