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
        const auto addRow = [&](const Entity& seen, bool hazard, const ObjectCover& cover) {
            if (cover.visibleArea == 0) return;
            rows.push_back({{"user", scene.users[user].name},
                            {"object", seen.name},
                            {"hazard", hazard},
                            {"visible_area", cover.visibleArea},
                            {"cover", cover.cover},
                            {"hidden_by", cover.hiddenBy.empty() ? "" : names[cover.hiddenBy.front().hologram]}});
        };
        for (std::size_t i = 0; i < scene.objects.size(); ++i)
            addRow(scene.objects[i], scene.objects[i].hazard, views[user].objects[i]);
        for (std::size_t i = 0; i < scene.users.size(); ++i) addRow(scene.users[i], true, views[user].users[i]);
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
