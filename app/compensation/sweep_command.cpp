#include "app/compensation/compensation_commands.h"
#include "core/files/json.h"
#include "privacy/sweep/sweep.h"
#include "privacy/sweep/sweep_store.h"
#include "widgets/tradeoff/tradeoff_figures.h"

namespace sightline {

namespace {

SweepResult measureOrRead(const Invocation& invocation, const SweepSettings& settings,
                          const std::filesystem::path& from) {
    if (!from.empty()) return readSweep(from);
    if (settings.out.empty())
        invocation.warn("without --out, no figures are written and a stopped sweep cannot resume");
    return runSweep(settings, invocation.progress(), {}, invocation.outputRule());
}

}  // namespace

Json runSweepCommand(Invocation& invocation) {
    SweepSettings settings;
    std::filesystem::path from;
    invocation.parse(settings.describe() +
                     SettingList{Setting("from", &from, "From",
                                         "A stored sweep of any release, to print and draw without measuring.")
                                     .folder()});
    SweepResult result = measureOrRead(invocation, settings, from);
    if (!result.acrossRecordings) {
        invocation.warn("nobody has two recordings, so re-identification is measured within them, which overstates it");
    }
    if (!settings.out.empty()) saveSweepFigures(result, settings.out, invocation.outputRule());

    const std::vector<SweepRow> means = meansOverWorlds(result.rows);
    Json points = toJson(means);
    for (Json& point : points) {
        for (const char* key : {"world", "rendered_fov_deg", "recording", "defence_digest", "world_digest"})
            point.erase(key);
        point["frontier"] = false;
    }
    for (const std::size_t index : bestFrontier(means, [](const SweepRow& row) { return row.compensated.psnr; }))
        points[index]["frontier"] = true;
    Json json = toJson(result.describe());
    json["resumed_rows"] = result.resumed;
    json["points"] = points;
    if (invocation.wantsJson()) json["rows"] = toJson(result.rows);
    return json;
}

}  // namespace sightline
