#include "scene/visibility/cover_report.h"

#include <map>

#include "core/files/json.h"
#include "core/tables/csv_writer.h"

namespace sightline {

Json coverReport(const Scene& scene, const std::vector<ViewOcclusion>& views) {
    std::map<EntityId, std::string> names;
    for (const Hologram& hologram : scene.holograms) names[hologram.id] = hologram.name;
    Json rows = Json::array();
    for (std::size_t user = 0; user < views.size(); ++user) {
        for (std::size_t object = 0; object < scene.objects.size(); ++object) {
            const ObjectCover& cover = views[user].objects[object];
            if (cover.visibleArea == 0) continue;
            rows.push_back({{"user", scene.users[user].name},
                            {"object", scene.objects[object].name},
                            {"hazard", scene.objects[object].hazard},
                            {"visible_area", cover.visibleArea},
                            {"cover", cover.cover},
                            {"hidden_by", cover.hiddenBy.empty() ? "" : names[cover.hiddenBy.front().hologram]}});
        }
    }
    return rows;
}

void saveCoverReport(const std::filesystem::path& file, const Json& report) {
    CsvWriter csv({"user", "object", "hazard", "visible_area", "cover", "hidden_by"});
    for (const Json& row : report) {
        for (const Json& cell : row) {
            cell.is_number() ? csv.number(cell) : csv.text(cell.is_string() ? cell.get<std::string>() : cell.dump());
        }
        csv.endRow();
    }
    csv.save(file);
}

}  // namespace sightline
