#include "privacy/audit/verdicts.h"

#include "core/arithmetic/random.h"
#include "core/cluster/packing.h"

namespace sightline {
namespace {

template <typename Scores>
float deviationOf(const Scores& scores) {
    return std::max(std::sqrt((scores.array() - scores.mean()).square().mean()), 1e-12F);
}

Eigen::RowVectorXf standardScores(const Eigen::RowVectorXf& scores) {
    return (scores.array() - scores.mean()) / deviationOf(scores);
}

int bestOf(const Eigen::RowVectorXf& scores) {
    int best = 0;
    scores.maxCoeff(&best);
    return best;
}

Eigen::RowVectorXf allBut(const Eigen::RowVectorXf& scores, int index) {
    Eigen::RowVectorXf others = scores;
    others[index] = others[others.size() - 1];
    return others.head(others.size() - 1);
}

std::array<float, 2> confidenceOf(const Eigen::RowVectorXf& scores) {
    if (scores.size() < 2) return {};
    return {standardScores(scores).maxCoeff(), scores.maxCoeff() - allBut(scores, bestOf(scores)).maxCoeff()};
}

/// An attacker that has learned from some editions, without one fold's sessions.
class TrainedAttacker {
public:
    TrainedAttacker(const AuditPlan& plan, const Lineup& lineup, const AuditAttacker& attacker,
                    const std::vector<int>& editions, int fold, const Progress& progress)
        : view_(plan.viewOf(attacker)), columns_(attacker.columns), keepWindows_(plan.subject.keepWindows) {
        Examples examples;
        examples.seed = Random(plan.settings.seed, fold).bits();
        examples.checkCancelled = [&] { progress.throwIfCancelled(); };
        std::vector<const WindowTable*> tables;
        int rows = 0;
        for (const int edition : editions) {
            for (const SeenRecording& seen : lineup.editions[edition]) {
                const WindowTable& values = seen.windows[view_].values;
                if (seen.session % auditFolds == fold || values.rows() == 0) continue;
                if (classOf_.try_emplace(seen.person, classOf_.size()).second) people_.push_back(seen.person);
                examples.owners.push_back(classOf_[seen.person]);
                examples.ends.push_back(rows += static_cast<int>(values.rows()));
                tables.push_back(&values);
            }
        }
        examples.people = static_cast<int>(people_.size());
        if (examples.people < 2) return;
        if (columns_ == 0) columns_ = tables[0]->cols();
        examples.windows.resize(rows, columns_);
        for (std::size_t i = 0; i < tables.size(); ++i)
            examples.windows.middleRows(examples.ends[i] - tables[i]->rows(), tables[i]->rows()) =
                tables[i]->leftCols(columns_);
        for (const AuditLearner& learner : attacker.learners) scorers_.push_back(learner.learn(examples));
    }

    void test(const SeenRecording& seen, int seed, std::vector<Verdicts>& byLearner) const {
        const Windows& windows = seen.windows[view_];
        // Someone whom the attacker has never met would lower the rate without being protected.
        if (scorers_.empty() || windows.ends.empty() || !classOf_.contains(seen.person)) return;
        WindowTable sum = WindowTable::Zero(windows.values.rows(), std::ssize(people_));
        for (std::size_t learner = 0; learner < scorers_.size(); ++learner) {
            const WindowTable scores = scorers_[learner](windows.values.leftCols(columns_));
            record(scores, seen, seed, byLearner[learner]);
            sum += scores / deviationOf(scores.colwise().mean().eval());
        }
        if (scorers_.size() > 1) record(sum, seen, seed, byLearner.back());
    }

private:
    void record(const WindowTable& scores, const SeenRecording& seen, int seed, Verdicts& verdicts) const {
        const std::vector<double>& ends = seen.windows[view_].ends;
        const int truth = classOf_.at(seen.person);
        const Eigen::RowVectorXf means = scores.colwise().mean();
        const Eigen::RowVectorXf whole = standardScores(means);
        const Eigen::RowVectorXf others = allBut(whole, truth);
        RecordingVerdict verdict{.person = seen.person,
                                 .seed = seed,
                                 .named = people_[bestOf(whole)],
                                 .choices = static_cast<int>(people_.size()),
                                 .truthScore = whole[truth],
                                 .confidence = confidenceOf(means),
                                 .strangerConfidence = confidenceOf(allBut(means, truth))};
        for (const float score : others) ++verdicts.wrongClaims[Verdicts::scoreBin(score)];
        for (std::size_t step = 0; step < secondsWatched.size(); ++step) {
            const Eigen::Index watched = std::ranges::upper_bound(ends, secondsWatched[step]) - ends.begin();
            if (watched == 0) continue;
            verdict.answeredAfter |= 1 << step;
            if (bestOf(scores.topRows(watched).colwise().sum()) == truth) verdict.rightAfter |= 1 << step;
        }
        for (Eigen::Index row = 0; row < scores.rows(); ++row) {
            const int named = bestOf(scores.row(row));
            if (named == truth) verdict.windowShare += 1 / static_cast<float>(scores.rows());
            if (!keepWindows_) continue;
            const Eigen::RowVectorXf own = standardScores(scores.row(row));
            verdicts.windows.push_back({seen.source, seen.person, people_[named], seed, static_cast<float>(ends[row]),
                                        own[truth], allBut(own, truth).maxCoeff()});
        }
        verdicts.recordings.push_back(verdict);
    }

    std::size_t view_;
    Eigen::Index columns_;
    bool keepWindows_;
    std::vector<int> people_;
    std::map<int, int> classOf_;
    std::vector<Scorer> scorers_;
};

/// Ranks run the same program, so records of plain numbers can travel between them as their bytes.
template <typename Record>
void packRecords(Packer& packer, const std::vector<Record>& records) {
    static_assert(std::is_trivially_copyable_v<Record>);
    packer.put(std::string_view(reinterpret_cast<const char*>(records.data()), records.size() * sizeof(Record)));
}

template <typename Record>
void unpackRecords(Unpacker& unpacker, std::vector<Record>& records) {
    const auto bytes = unpacker.take<std::string>();
    records.resize(bytes.size() / sizeof(Record));
    std::ranges::copy(bytes, reinterpret_cast<char*>(records.data()));
}

}  // namespace

int Verdicts::scoreBin(float score) {
    constexpr float lowest = -4;
    constexpr float binsPerDeviation = 25;
    return static_cast<int>(std::fmin(std::fmax((score - lowest) * binsPerDeviation, 0), scoreBins - 1));
}

void Verdicts::add(const Verdicts& more) {
    recordings.insert(recordings.end(), more.recordings.begin(), more.recordings.end());
    windows.insert(windows.end(), more.windows.begin(), more.windows.end());
    std::ranges::transform(wrongClaims, more.wrongClaims, wrongClaims.begin(), std::plus());
}

std::vector<Verdicts> attackFold(const AuditPlan& plan, const Lineup& lineup, const AuditAttacker& attacker, int fold,
                                 const Progress& progress) {
    std::vector<Verdicts> byLearner(attacker.learners.size() + (attacker.learners.size() > 1 ? 1 : 0));
    std::optional<TrainedAttacker> trained;
    for (int seed = 0; seed < (attacker.bySecond ? 1 : std::ssize(lineup.tested)); ++seed) {
        const std::vector<int> own{lineup.tested[seed]};
        const bool adapts = attacker.knowledge == Knowledge::Adaptive;
        const std::vector<int>& known = adapts                                      ? own
                                        : attacker.knowledge == Knowledge::Informed ? lineup.rehearsed
                                                                                    : lineup.raw;
        if (adapts) trained.reset();
        for (const SeenRecording& seen : lineup.editions[own[0]]) {
            if (seen.session % auditFolds != fold) continue;
            progress.throwIfCancelled();
            if (!trained) trained.emplace(plan, lineup, attacker, known, fold, progress);
            trained->test(seen, seed, byLearner);
        }
    }
    return byLearner;
}

void pack(Packer& packer, const std::vector<Verdicts>& byLearner) {
    packer.putNumber(byLearner.size());
    for (const Verdicts& verdicts : byLearner) {
        packRecords(packer, verdicts.recordings);
        packRecords(packer, verdicts.wrongClaims);
        packRecords(packer, verdicts.windows);
    }
}

void unpack(Unpacker& unpacker, std::vector<Verdicts>& byLearner) {
    byLearner.resize(unpacker.takeNumber());
    for (Verdicts& verdicts : byLearner) {
        unpackRecords(unpacker, verdicts.recordings);
        unpackRecords(unpacker, verdicts.wrongClaims);
        unpackRecords(unpacker, verdicts.windows);
    }
}

}  // namespace sightline
