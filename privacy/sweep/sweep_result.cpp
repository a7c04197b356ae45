#include "privacy/sweep/sweep_result.h"

#include "core/settings/settings.h"

namespace sightline {

SettingList SweepRow::describe() {
    SettingList list;
    const auto add = [&](const char* key, const Setting::Target& target) { list.emplace_back(key, target, key, ""); };
    add("mechanism", &mechanism);
    add("level", &level);
    add("world", &world);
    add("rendered_fov_deg", &renderedFovDeg);
    add("recording", &recording);
    add("reidentification", &reidentification.value);
    add("reidentification_low", &reidentification.low);
    add("reidentification_high", &reidentification.high);
    add("head_offset_m", &headOffset);
    add("disturbed_psnr", &disturbed.psnr);
    add("disturbed_ssim", &disturbed.ssim);
    add("compensated_psnr", &compensated.psnr);
    add("compensated_ssim", &compensated.ssim);
    add("reach_error_m", &hands.reach);
    add("pointing_error_deg", &hands.pointingDeg);
    add("attacker", &attacker);
    add("reidentification_seed_range", &seedRange);
    add("defence_digest", &defenceDigest);
    add("world_digest", &worldDigest);
    return list;
}

ReplaySettings SweepRow::replaySettings(ReplaySettings shared) const {
    shared.disturb.mechanism = mechanism;
    shared.disturb = withLevel(shared.disturb, level);
    shared.world = world;
    shared.renderedFovDeg = renderedFovDeg;
    shared.recording = recording;
    return shared;
}

SettingList SweepResult::describe() {
    return {Setting("synthetic", &synthetic, "", ""), Setting("across_recordings", &acrossRecordings, "", ""),
            Setting("chance", &chance, "", ""), Setting("raw_reidentification", &rawRate, "", ""),
            Setting("whole_recordings", &wholeRecordings, "", "")};
}

std::vector<SweepRow> meansOverWorlds(const std::vector<SweepRow>& rows) {
    std::vector<SweepRow> means;
    std::vector<int> counts;
    for (const SweepRow& row : rows) {
        if (row.renderedFovDeg) continue;
        const auto same = [&](const SweepRow& mean) {
            return mean.mechanism == row.mechanism && mean.level == row.level;
        };
        const std::size_t index = std::ranges::find_if(means, same) - means.begin();
        if (index == means.size()) {
            means.push_back(row);
            counts.push_back(0);
        }
        const double share = 1.0 / ++counts[index];
        for (MeanQuality SweepRow::*view : {&SweepRow::disturbed, &SweepRow::compensated}) {
            MeanQuality& mean = means[index].*view;
            mean = {std::lerp(mean.psnr, (row.*view).psnr, share), std::lerp(mean.ssim, (row.*view).ssim, share)};
        }
    }
    return means;
}

std::vector<std::size_t> bestFrontier(const std::vector<SweepRow>& points,
                                      const std::function<double(const SweepRow&)>& quality) {
    std::vector<std::size_t> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    const auto qualityOf = [&](std::size_t index) { return quality(points[index]); };
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        return std::pair(points[index].reidentification.value, -qualityOf(index));
    });
    std::vector<std::size_t> frontier;
    for (const std::size_t index : order) {
        if (frontier.empty() || qualityOf(index) > qualityOf(frontier.back())) frontier.push_back(index);
    }
    return frontier;
}

}  // namespace sightline
