#include "privacy/sweep/sweep.h"

#include <QString>

#include "core/base/error.h"
#include "core/files/json.h"
#include "privacy/attack/attack.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/disturb/mechanism.h"
#include "privacy/recording/synthetic_walker.h"
#include "privacy/replay/cameras.h"
#include "privacy/replay/replay_scores.h"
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
            renderedCamera(replay);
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
    Sweep(const SweepSettings& settings, const Progress& progress)
        : settings_(settings),
          dataset_(settings.recordings.empty() ? syntheticPopulation(examplePeople, exampleSessions, walkSeconds)
                                               : readLabelledDataset(settings.recordings, settings.reading, progress)),
          identity_(sweepIdentity(settings, dataset_)) {
        const std::optional<SweepResult> stored =
            settings.out.empty() ? std::nullopt : loadSweep(settings.out, identity_);
        done_ = stored ? *stored : attackRaw(progress);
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

    void loadWorldOf(const SweepRow& row, const Progress& progress) {
        if (!renderers_.contains(row.world))
            renderers_.emplace(row.world, loadRenderer(row.replaySettings(settings_.replay), progress));
    }

    SweepRow measure(SweepRow row, const Progress& progress) {
        if (const SweepRow* sibling = finished(row, sameDefence)) {
            row.reidentification = sibling->reidentification;
            row.headOffset = sibling->headOffset;
        } else {
            const Dataset released =
                disturbDataset(dataset_, row.replaySettings(settings_.replay).disturb, progress.part(0, 0.1));
            const std::optional<ProtocolResult> result =
                attack(released, done_.acrossRecordings, progress.part(0.1, 0.6));
            if (!result) throw InputError("too little of the disturbed motion is left to attack");
            row.reidentification = result->window;
            row.headOffset = measureCost(dataset_, released).headOffset.value_or(0);
        }
        measureQuality(row, progress.part(0.6, 1));
        done_.rows.push_back(row);
        save();
        return row;
    }

    [[nodiscard]] std::filesystem::path firstRecordingIn(const std::string& world) const {
        return pathOf(*recordingsFor(world).front());
    }

private:
    void save() const {
        if (!settings_.out.empty()) saveSweep(settings_.out, identity_, done_);
    }

    [[nodiscard]] std::optional<ProtocolResult> attack(const Dataset& released, bool across,
                                                       const Progress& progress) const {
        AttackSettings settings = settings_.attack;
        settings.seed = settings_.replay.disturb.seed.value_or(0);
        settings.protocols = across ? ProtocolChoice::Across : ProtocolChoice::Within;
        const AttackResult result = Attack(released, settings).run(released, progress);
        return across ? result.across : result.within;
    }

    [[nodiscard]] SweepResult attackRaw(const Progress& progress) const {
        for (const bool across : {true, false}) {
            if (const std::optional<ProtocolResult> raw = attack(dataset_, across, progress)) {
                return {dataset_.synthetic, across, raw->chance, raw->window.value, {}, 0};
            }
        }
        throw InputError(settings_.recordings, "a sweep needs recordings of at least two people to attack");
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
        const auto count = static_cast<double>(recordings.size());
        for (std::size_t i = 0; i < recordings.size(); ++i) {
            ReplaySettings settings = row.replaySettings(settings_.replay);
            settings.recording = pathOf(*recordings[i]);
            Replay replay(settings, recordings[i]->trajectory, renderers_.at(row.world));
            const FrameChoice choice{settings_.frames, settings_.frames, {}};
            const ReplayScores scores =
                scoreReplay(replay, choice.runsOf(replay), false, progress.part(i / count, (i + 1) / count));
            const auto add = [&](MeanQuality& mean, const ViewScores& view) {
                mean = {mean.psnr + view.psnr / count, mean.ssim + view.ssim / count};
            };
            add(row.disturbed, scores.disturbed);
            add(row.compensated, scores.compensated);
        }
        row.recording = firstRecordingIn(row.world);
    }

    const SweepSettings& settings_;
    Dataset dataset_;
    Json identity_;
    /// It keeps rows that this run does not ask for, too.
    SweepResult done_;
    std::map<std::string, WorldRenderer> renderers_;
};

}  // namespace

SweepResult runSweep(const SweepSettings& settings, const Progress& progress,
                     const std::function<void(const SweepResult&)>& update) {
    const std::vector<SweepRow> plan = planRows(settings);
    Sweep sweep(settings, progress.part(0, 0.04));
    for (const SweepRow& row : plan) {
        if (sweep.finished(row, sameRow) == nullptr) sweep.loadWorldOf(row, progress.part(0.04, 0.05));
    }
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
