#include "app/compensation/compensation_commands.h"
#include "core/files/json.h"
#include "privacy/sweep/sweep.h"
#include "privacy/sweep/sweep_store.h"
#include "widgets/tradeoff/tradeoff_figures.h"

namespace sightline {

Json runSweepCommand(Invocation& invocation) {
    SweepSettings settings;
    invocation.parse(settings.describe());
    if (settings.out.empty())
        invocation.warn("without --out, no figures are written and a stopped sweep cannot resume");
    SweepResult result = runSweep(settings, invocation.progress());
    if (!result.acrossRecordings) {
        invocation.warn("nobody has two recordings, so re-identification is measured within them, which overstates it");
    }
    if (!settings.out.empty()) saveSweepFigures(result, settings.out);

    const std::vector<SweepRow> means = meansOverWorlds(result.rows);
    Json points = toJson(means);
    for (Json& point : points) {
        for (const char* key : {"world", "rendered_fov_deg", "recording"}) point.erase(key);
        point["frontier"] = false;
    }
    for (const std::size_t index : bestFrontier(means, &MeanQuality::psnr)) points[index]["frontier"] = true;
    Json json = toJson(result.describe());
    json["resumed_rows"] = result.resumed;
    json["points"] = points;
    if (invocation.wantsJson()) json["rows"] = toJson(result.rows);
    return json;
}

}  // namespace sightline
