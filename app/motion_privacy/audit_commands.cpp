#include <fmt/format.h>

#include "app/motion_privacy/motion_commands.h"
#include "privacy/attack/defence_trial.h"
#include "privacy/audit/attributes.h"
#include "privacy/audit/audit_report.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/release/dataset_release.h"
#include "privacy/release/release_key.h"
#include "widgets/common/figure_export.h"

namespace sightline {
namespace {

std::string headlineOf(const Json& side) {
    return fmt::format("{:.2f} ({:.2f} to {:.2f}) of whole recordings named, by the {} attacker",
                       side["strongest"].get<double>(), side["interval"][0].get<double>(),
                       side["interval"][1].get<double>(), side["attacker"].get<std::string>());
}

/// For a terminal, which shows nested records poorly: the headline, and then one table.
Json briefAudit(const Json& full) {
    Json brief;
    Json rows = Json::array();
    for (const char* side : {"released", "raw"}) {
        const Json& own = full[side];
        if (own.is_null()) continue;
        brief[side] = headlineOf(own);
        for (const Json& attacker : own["attackers"]) rows.emplace_back(Json{{"on", side}}).update(attacker);
    }
    for (const char* key : {"chance", "found"}) brief[key] = full[key];
    for (const char* key : {"head_offset_m", "head_turn_deg", "hand_offset_m", "hand_turn_deg"}) {
        if (full["released"].contains(key)) brief[key] = full["released"][key];
    }
    brief["attackers"] = rows;
    for (const char* side : {"released", "raw"}) {
        if (full[side].contains("attributes")) brief[std::string(side) + "_attributes"] = full[side]["attributes"];
    }
    return brief;
}

Setting rawFolderSetting(std::filesystem::path& folder) {
    return Setting("dir", &folder, "Folder", "Raw recordings of several people.").positional().required();
}

}  // namespace

Json runAudit(Invocation& invocation) {
    std::filesystem::path folder;
    std::filesystem::path releasedFolder;
    std::filesystem::path keyFile;
    std::filesystem::path attributesFile;
    std::filesystem::path out;
    DisturbSettings defence;
    AuditSettings settings;
    ReadSettings reading;
    invocation.parse(
        SettingList{rawFolderSetting(folder),
                    Setting("released", &releasedFolder, "Released", "Audit this output, and not a mechanism's."),
                    Setting("key", &keyFile, "Key", "The key of that release, if it is not beside it."),
                    Setting("attributes", &attributesFile, "Attributes",
                            "A table with a row for each person, whose columns are to be inferred."),
                    Setting("out", &out, "Output", "A folder for tables, each window's scores, and figures.")} +
        settings.describe() + without(defence.describe(), {"seed"}) + reading.describe());
    warnOfUnusedFlags(invocation, defence);
    const Cluster cluster = launchedCluster();
    const bool speaks = cluster.rank == 0;
    const Progress progress = speaks ? invocation.progress() : Progress();
    std::optional<OutputFolder> results;
    if (speaks && !out.empty()) results.emplace(out, invocation.outputRule());
    const std::optional<PersonTable> attributes =
        attributesFile.empty() ? std::nullopt : std::optional(readPersonTable(attributesFile));

    const AuditCase raw{
        .raw = openLabelled(folder, reading, progress), .keepWindows = !out.empty(), .cluster = cluster};
    AuditCase defended = raw;
    std::optional<DisturbSettings> known = defence;
    if (!releasedFolder.empty()) {
        if (keyFile.empty() && exists(usualKeyFile(releasedFolder))) keyFile = usualKeyFile(releasedFolder);
        defended.released = keyFile.empty() ? openLabelled(releasedFolder, reading, progress)
                                            : openWithKey(releasedFolder, loadReleaseKey(keyFile), progress);
        if (!invocation.gave("mechanism")) known = defenceInManifest(releasedFolder, defence);
    }
    if (known) defended.defence = defenceOf(*known, progress);

    std::vector<NamedAudit> audits{{"raw", audit(raw, settings, progress.part(0, 0.25))}};
    audits.push_back(
        {defended.released ? "released" : defenceLabel(defence), audit(defended, settings, progress.part(0.25, 1))});
    if (!speaks) return nullptr;
    std::vector<std::string> notes = audits[0].result.notes;
    std::ranges::copy_if(audits[1].result.notes, std::back_inserter(notes), [&](const std::string& note) {
        return std::ranges::count(audits[0].result.notes, note) == 0;
    });
    warnOfAll(invocation, notes);

    Json json = auditJson(audits[0].result, &audits[1].result);
    json["found"] = describePeople(raw.raw);
    if (attributes) {
        json["raw"]["attributes"] = toJson(inferAttributes(audits[0].result, *attributes, progress));
        json["released"]["attributes"] = toJson(inferAttributes(audits[1].result, *attributes, progress));
    }
    if (results) {
        for (const auto& [name, figure] : writeAuditTables(results->draft(), audits))
            saveFigureInAllFormats(figure, results->draft() / name);
        Json record = versionedJson("sightline-audit", 1);
        record.update(json);
        writeJsonFile(results->draft() / "audit.json", record);
        results->commit();
    }
    return invocation.wantsJson() ? json : briefAudit(json);
}

Json runRelease(Invocation& invocation) {
    std::filesystem::path folder;
    ReleaseRequest request;
    ReadSettings reading;
    invocation.parse(SettingList{rawFolderSetting(folder),
                                 Setting("out", &request.out, "Output", "The folder to publish.").required()} +
                     request.settings.describe() + request.defence.describe() +
                     only(request.auditing.describe(), {"quick"}) + reading.describe());
    warnOfUnusedFlags(invocation, request.defence);
    request.rule = invocation.outputRule(&request.settings.key);
    request.raw = openLabelled(folder, reading, invocation.progress());
    ReleaseReport report = releaseDataset(request, invocation.progress());
    warnOfAll(invocation, report.notes);
    report.summary["found"] = describePeople(request.raw);
    if (invocation.wantsJson()) return report.summary;
    const Json audited = report.summary["audit"];
    report.summary.erase("audit");
    if (!audited.is_null())
        report.summary.update({{"audit", headlineOf(audited["released"])}, {"chance", audited["chance"]}});
    return report.summary;
}

}  // namespace sightline
