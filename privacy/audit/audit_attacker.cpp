#include "privacy/audit/audit_attacker.h"

#include "privacy/attack/attacker.h"
#include "privacy/motion/even_clock.h"

namespace sightline {
namespace {

/// At the paper's rate, with each gap holding the pose before it. A hand that has not been seen yet is at the head.
std::vector<Sample> gaplessSamples(const Trajectory& trajectory) {
    std::vector<Sample> samples;
    Sample held;
    for (const Sample* row : evenRows(trajectory, windowPoses)) {
        for (const Device device : allDevices) {
            if (row->poses[device]) held.poses[device] = row->poses[device];
        }
        if (!held.poses[Head]) continue;
        Sample& sample = samples.emplace_back(held);
        sample.time = row->time;
        for (const Device hand : bothHands) sample.poses[hand] = held.poses[hand].value_or(*held.poses[Head]);
    }
    return samples;
}

/// The one-second windows of an attacker of `attack`, spread over the recording if there would be more than `most`.
View secondsView(const Attacker& attacker, int most) {
    return {attacker.name, [describe = attacker.describe, most](const Trajectory& trajectory) {
                std::vector<Sample> samples = gaplessSamples(trajectory);
                const int seconds = windowCount(samples.size(), windowPoses);
                const int count = std::min(seconds, most);
                Windows windows;
                std::vector<const Sample*> rows;
                for (int window = 0; window < count; ++window) {
                    const std::span own(
                        &samples[std::size_t{1} * windowPoses * (std::int64_t{window} * seconds / count)], windowPoses);
                    windows.ends.push_back(own.back().time);
                    rows.clear();
                    for (Sample& sample : own) {
                        sample.time = static_cast<double>(rows.size()) / windowPoses;
                        rows.push_back(&sample);
                    }
                    const WindowTable values =
                        describe({rows}, {{allDevices.begin(), allDevices.end()}, {}}, windowPoses).values;
                    if (window == 0) windows.values.resize(count, values.cols());
                    windows.values.row(window) = values.row(0);
                }
                return windows;
            }};
}

Scorer learnSequenceNetwork(const Examples& examples) {
    const Classifier classifier = neuralAttacker().train({.windows = examples.windows,
                                                          .labels = examples.labels(),
                                                          .classes = examples.people,
                                                          .seed = examples.seed,
                                                          .checkCancelled = examples.checkCancelled});
    return [classifier](const WindowTable& windows) -> WindowTable {
        return (classifier.odds(windows).array() + 0.01F).log();
    };
}

std::vector<AuditAttacker> listAuditAttackers() {
    const AuditLearner discriminants{"discriminants", learnDiscriminants};
    const AuditLearner trees{"trees", learnTrees};
    const std::vector<AuditLearner> all{discriminants, {"recording discriminants", learnRecordingDiscriminants}, trees};
    const View profile = profileView();
    const int head = headProfileWidth();
    constexpr int mostSeconds = 120;
    constexpr int mostSequences = 60;
    return {{.name = "profile", .summary = "Posture and motion over ten seconds", .view = profile, .learners = all},
            {.name = "head",
             .summary = "The same from the head alone",
             .view = profile,
             .learners = all,
             .columns = head,
             .headOnly = true},
            {.name = "informed",
             .summary = "Holds raw motion, and runs the defence itself",
             .view = profile,
             .learners = all,
             .knowledge = Knowledge::Informed},
            {.name = "informed-head",
             .summary = "The same from the head alone",
             .view = profile,
             .learners = all,
             .knowledge = Knowledge::Informed,
             .columns = head,
             .headOnly = true},
            {.name = "oblivious",
             .summary = "Learns from raw motion only",
             .view = profile,
             .learners = all,
             .knowledge = Knowledge::Oblivious},
            {.name = "timing",
             .summary = "The clock and the gaps in tracking, without any pose",
             .view = {"timing", timingWindows},
             .learners = all},
            {.name = "embedding",
             .summary = "Links people whom it never trained on",
             .view = profile,
             .learners = {{"embedding", learnEmbedding}}},
            {.name = "linear",
             .summary = "Posture and liveliness over one second",
             .view = secondsView(linearAttacker(), mostSeconds),
             .learners = {discriminants},
             .bySecond = true},
            {.name = "forest",
             .summary = "The paper's features over one second",
             .view = secondsView(forestAttacker(), mostSeconds),
             .learners = {trees},
             .bySecond = true},
            {.name = "neural",
             .summary = "A convolutional network on one second of poses",
             .view = secondsView(neuralAttacker(), mostSequences),
             .learners = {{"network", learnSequenceNetwork}},
             .bySecond = true,
             .needsTorch = true}};
}

}  // namespace

View profileView() {
    return {"profile", profileWindows};
}

const std::vector<AuditAttacker>& auditAttackers() {
    static const std::vector<AuditAttacker> all = listAuditAttackers();
    return all;
}

}  // namespace sightline
