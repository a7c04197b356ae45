#include "privacy/sweep/sweep.h"

#include <QString>

#include "core/arithmetic/mean_of_present.h"
#include "core/base/error.h"
#include "core/files/json.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/disturb/mechanism.h"
#include "privacy/plugins/own_defence.h"
#include "privacy/recording/synthetic_walker.h"
#include "privacy/replay/cameras.h"
#include "privacy/replay/replay_scores.h"
#include "privacy/sweep/sweep_attack.h"
#include "privacy/sweep/sweep_store.h"

namespace sightline {
namespace {

bool sameDefence(const SweepRow& first, const SweepRow& second) {
    return first.mechanism == second.mechanism && first.level == second.level;
}

bool sameRow(const SweepRow& first, const SweepRow& second) {
    return sameDefence(first, second) && first.world == second.world && first.renderedFovDeg == second.renderedFovDeg;
}

/// The rows to measure. It throws for any that cannot be, before the first has cost any time.
std::vector<SweepRow> planRows(const SweepSettings& settings) {
    constexpr std::size_t mostRows = 10'000;
    std::vector<std::optional<double>> fovs{std::nullopt};
    fovs.insert(fovs.end(), settings.renderedFovsDeg.begin(), settings.renderedFovsDeg.end());
    std::vector<SweepRow> plan;
    for (const std::string& mechanism : settings.mechanisms) {
        for (const double level : settings.levels.empty() ? mechanismNamed(mechanism).levels : settings.levels) {
            for (const std::string& world : settings.worlds) {
                for (const std::optional<double>& fov : fovs) {
                    const SweepRow row{mechanism, level, world, fov, {}, {}, 0, {}, {}};
                    if (std::ranges::none_of(plan, [&](const SweepRow& other) { return sameRow(row, other); }))
                        plan.push_back(row);
                    if (plan.size() > mostRows)
                        throw InputError(fmt::format("a sweep may have at most {} rows", mostRows));
                }
            }
        }
    }
    if (plan.empty()) throw InputError("a sweep needs at least one mechanism and one world");
    for (const SweepRow& row : plan) {
        try {
            ReplaySettings replay = row.replaySettings(settings.replay);
            if (!row.renderedFovDeg) continue;
            only(replay.describe(), {"rendered_fov"})[0].setValue(*row.renderedFovDeg);
            renderedEyes(replay);
        } catch (const InputError& error) {
            throw InputError(fmt::format(
                "{} at level {}{}: {}", row.mechanism, row.level,
                row.renderedFovDeg ? fmt::format(", rendered at {}°", *row.renderedFovDeg) : "", error.what()));
        }
    }
    static_cast<void>(settings.replay.pictureSize());
    return plan;
}

/// Synthetic people walk for as long as Replay's walker, who is thus the first of them and can show any row.
class Sweep {
public:
    Sweep(const SweepSettings& settings, const OutputRule& rule, const Progress& progress)
        : settings_(settings),
          folder_(settings.out.empty() ? nullptr : std::make_unique<SweepFolder>(settings.out, rule)) {
        const std::string calibration = calibrationDigestOf(settings.replay.disturb);
        for (const std::string& name : settings.mechanisms) defenceDigests_[name] = calibration + ownDefenceStamp(name);
        for (const std::string& world : settings.worlds) {
            ReplaySettings replay = settings.replay;
            replay.world = world;
            WorldRenderer renderer = loadRenderer(replay, progress.part(0, 0.2));
            // A built-in world changes only with the release, which is part of the identity.
            std::string digest = std::filesystem::path(world).has_extension() ? renderer.digest() : "";
            worlds_.try_emplace(world, LoadedWorld{std::move(renderer), std::move(digest)});
        }
        dataset_ = settings.recordings.empty()
                       ? syntheticPopulation(examplePeople, exampleSessions, walkSeconds)
                       : readLabelledDataset(settings.recordings, settings.reading, progress.part(0.2, 0.5));
        identity_ = sweepIdentity(settings, dataset_);
        const std::optional<SweepResult> stored = folder_ ? folder_->load(identity_) : std::nullopt;
        done_ = stored ? *stored : attackRaw(progress.part(0.5, 1));
        std::erase_if(done_.rows, [this](const SweepRow& row) { return isStale(row); });
        save();
    }

    /// The result with no rows yet.
    [[nodiscard]] SweepResult outline() const {
        SweepResult result = done_;
        result.rows.clear();
        return result;
    }

    [[nodiscard]] const SweepRow* finished(const SweepRow& row, bool (*same)(const SweepRow&, const SweepRow&)) const {
        const auto found = std::ranges::find_if(done_.rows, [&](const SweepRow& other) { return same(row, other); });
        return found == done_.rows.end() ? nullptr : &*found;
    }

    SweepRow measure(SweepRow row, const Progress& progress) {
        if (const SweepRow* sibling = finished(row, sameDefence)) {
            SweepRow copy = *sibling;
            std::tie(copy.world, copy.renderedFovDeg) = std::tie(row.world, row.renderedFovDeg);
            row = copy;
        } else {
            measureDefence(row, progress.part(0, 0.6));
        }
        row.defenceDigest = defenceDigests_.at(row.mechanism);
        row.worldDigest = worlds_.at(row.world).digest;
        measureQuality(row, progress.part(0.6, 1));
        done_.rows.push_back(row);
        save();
        return row;
    }

    [[nodiscard]] std::filesystem::path firstRecordingIn(const std::string& world) const {
        return pathOf(*recordingsFor(world).front());
    }

private:
    struct LoadedWorld {
        WorldRenderer renderer;
        std::string digest;
    };

    [[nodiscard]] bool isStale(const SweepRow& row) const {
        return (defenceDigests_.contains(row.mechanism) && row.defenceDigest != defenceDigests_.at(row.mechanism)) ||
               (worlds_.contains(row.world) && row.worldDigest != worlds_.at(row.world).digest);
    }

    void save() const {
        if (folder_) folder_->save(identity_, done_);
    }

    [[nodiscard]] ReplaySettings settingsFor(const SweepRow& row, int seed) const {
        ReplaySettings settings = row.replaySettings(settings_.replay);
        if (settings.disturb.seed) *settings.disturb.seed += seed;
        return settings;
    }

    [[nodiscard]] std::optional<SweepAttack> attack(const std::optional<DisturbSettings>& defence,
                                                    const Dataset& released, int seed, const Progress& progress) const {
        AttackSettings settings = settings_.attack;
        settings.seed = settings_.replay.disturb.seed.value_or(0) + seed;
        return attackForSweep(dataset_, defence, released, settings, progress);
    }

    [[nodiscard]] SweepResult attackRaw(const Progress& progress) const {
        const std::optional<SweepAttack> raw = attack({}, dataset_, 0, progress);
        if (!raw) throw InputError(settings_.recordings, "a sweep needs recordings of at least two people to attack");
        return {dataset_.synthetic, raw->acrossRecordings, raw->chance, raw->rate.value, {}, 0, raw->wholeRecordings};
    }

    void measureDefence(SweepRow& row, const Progress& progress) const {
        const double count = settings_.seeds;
        row.reidentification = {.value = 0, .low = 0, .high = 0};
        std::vector<double> rates;
        MeanOfPresent reach;
        MeanOfPresent pointing;
        for (int seed = 0; seed < settings_.seeds; ++seed) {
            const Progress part = progress.part(seed / count, (seed + 1) / count);
            const Dataset released = disturbDataset(dataset_, settingsFor(row, seed).disturb, part.part(0, 0.2));
            const std::optional<SweepAttack> result =
                attack(settingsFor(row, seed).disturb, released, seed, part.part(0.2, 1));
            if (!result || result->acrossRecordings != done_.acrossRecordings)
                throw InputError("too little of the disturbed motion is left to attack");
            if (rates.empty() || result->rate.value > std::ranges::max(rates)) row.attacker = result->attacker;
            rates.push_back(result->rate.value);
            for (double Estimate::*figure : {&Estimate::value, &Estimate::low, &Estimate::high})
                row.reidentification.*figure += result->rate.*figure / count;
            row.headOffset += measureCost(dataset_, released).headOffset.value_or(0) / count;
            for (std::size_t i = 0; i < released.recordings.size(); ++i) {
                const HandError error =
                    meanHandError(dataset_.recordings[i].trajectory, released.recordings[i].trajectory);
                reach.add(error.reach);
                pointing.add(error.pointingDeg);
            }
        }
        row.hands = {reach.mean(), pointing.mean()};
        row.seedRange = std::ranges::max(rates) - std::ranges::min(rates);
    }

    /// Evenly spread over those that were recorded in a scene of the world's name, or else over all.
    [[nodiscard]] std::vector<const Recording*> recordingsFor(const std::string& world) const {
        std::vector<const Recording*> all;
        std::vector<const Recording*> own;
        for (const Recording& recording : dataset_.recordings) {
            if (!recording.trajectory.tracks(Head)) continue;
            all.push_back(&recording);
            if (QString::fromStdString(recording.scene).compare(QString::fromStdString(world), Qt::CaseInsensitive) ==
                0)
                own.push_back(&recording);
        }
        if (all.empty()) throw InputError(settings_.recordings, "no recording tracks the head");
        const std::vector<const Recording*>& pool = own.empty() ? all : own;
        std::vector<const Recording*> chosen(std::min<std::size_t>(settings_.recordingsPerWorld, pool.size()));
        for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = pool[i * pool.size() / chosen.size()];
        return chosen;
    }

    [[nodiscard]] std::filesystem::path pathOf(const Recording& recording) const {
        return dataset_.synthetic ? std::filesystem::path()
                                  : settings_.recordings / recording.files.front().relativePath;
    }

    void measureQuality(SweepRow& row, const Progress& progress) const {
        const std::vector<const Recording*> recordings = recordingsFor(row.world);
        const int replays = static_cast<int>(recordings.size()) * settings_.seeds;
        const double count = replays;
        row.disturbed = row.compensated = {};
        for (int i = 0; i < replays; ++i) {
            const Recording& recording = *recordings[i / settings_.seeds];
            ReplaySettings settings = settingsFor(row, i % settings_.seeds);
            settings.recording = pathOf(recording);
            Replay replay(settings, recording.trajectory, worlds_.at(row.world).renderer,
                          progress.part(i / count, i / count));
            const FrameChoice choice{settings_.frames, settings_.frames, {}};
            const ReplayScores scores =
                scoreReplay(replay, choice.runsOf(replay), {}, progress.part(i / count, (i + 1) / count));
            const auto add = [&](MeanQuality& mean, const ViewScores& view) {
                mean = {mean.psnr + view.psnr / count, mean.ssim + view.ssim / count};
            };
            add(row.disturbed, scores.disturbed);
            add(row.compensated, scores.compensated);
        }
        row.recording = firstRecordingIn(row.world);
    }

    const SweepSettings& settings_;
    std::unique_ptr<SweepFolder> folder_;
    std::map<std::string, std::string> defenceDigests_;
    Dataset dataset_;
    Json identity_;
    /// It keeps rows that this run does not ask for, too.
    SweepResult done_;
    std::map<std::string, LoadedWorld> worlds_;
};

}  // namespace

SweepResult runSweep(const SweepSettings& settings, const Progress& progress,
                     const std::function<void(const SweepResult&)>& update, const OutputRule& rule) {
    const std::vector<SweepRow> plan = planRows(settings);
    Sweep sweep(settings, rule, progress.part(0, 0.05));
    SweepResult result = sweep.outline();
    const Progress rows = progress.part(0.05, 1);
    const auto count = static_cast<double>(plan.size());
    for (const SweepRow& row : plan) {
        const auto index = static_cast<double>(result.rows.size());
        if (const SweepRow* known = sweep.finished(row, sameRow)) {
            result.rows.push_back(*known);
            // The recordings may have moved since.
            result.rows.back().recording = sweep.firstRecordingIn(row.world);
            ++result.resumed;
        } else {
            result.rows.push_back(sweep.measure(row, rows.part(index / count, (index + 1) / count)));
        }
        if (update) update(result);
    }
    return result;
}

}  // namespace sightline
