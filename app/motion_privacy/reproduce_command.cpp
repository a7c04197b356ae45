#include "app/motion_privacy/motion_commands.h"
#include "core/process/version.h"
#include "privacy/attack/heights_table.h"
#include "privacy/attack/paper_experiments.h"
#include "privacy/attack/privacy_figures.h"
#include "privacy/defence/disturb_dataset.h"
#include "widgets/common/figure_export.h"

namespace sightline {
namespace {

/// The columns that fit a terminal. The files have the rest.
Json briefRows(const Json& rows) {
    Json brief = Json::array();
    for (const Json& row : rows) {
        Json& line = brief.emplace_back();
        for (const char* key : {"attacker", "defence", "across", "across_vote", "within", "oblivious_across",
                                "oblivious_within", "head_offset_m"}) {
            line[key] = row[key];
        }
    }
    return brief;
}

}  // namespace

Json runReproducePrivacy(Invocation& invocation) {
    std::filesystem::path folder;
    std::filesystem::path out;
    ReproductionSettings settings;
    ReadSettings reading;
    const SettingList all =
        SettingList{Setting("dir", &folder, "Folder", "Raw recordings of several people.").positional().required(),
                    Setting("out", &out, "Output", "The folder for tables and figures.").required()} +
        settings.describe() + reading.describe();
    invocation.parse(all);
    if (settings.attackers.empty()) throw InputError("--attackers: name at least one");
    OutputFolder results(out, invocation.outputRule());
    const std::filesystem::path rateTable = results.file("reidentification.csv");
    const std::filesystem::path heightTable = results.file("height-inference.csv");
    const auto heights =
        settings.heightsFile.empty() ? std::map<std::string, double>() : readHeights(settings.heightsFile);
    const Progress& progress = invocation.progress();
    const Dataset raw = readForAttack(invocation, folder, reading, progress.part(0, 0.01));
    warnOfAll(invocation, disturbDataset(raw, settings.base).notes);

    Json record = versionedJson("sightline-privacy-reproduction", 1);
    record.update({{"sightline", version()}, {"settings", toJson(all)}});
    writeJsonFile(results.file("settings.json"), record);

    const double ratesEnd = heights.empty() ? 1 : 0.9;
    const Json rows = reproduceReidentification(raw, settings, progress.part(0.01, ratesEnd));
    saveOutcomeTable(rateTable, rows);
    for (const std::string& attacker : settings.attackers) {
        for (const auto& [name, figure] : reproductionFigures(rows, attacker))
            saveFigureInAllFormats(figure, results.draft() / name);
    }
    Json result{{"chance", rows[0]["chance"]}, {"reidentification", invocation.wantsJson() ? rows : briefRows(rows)}};
    if (!heights.empty()) {
        result["height"] = reproduceHeightInference(raw, heights, settings.base, progress.part(ratesEnd, 1));
        saveOutcomeTable(heightTable, result["height"]);
    }
    results.commit();
    return result;
}

}  // namespace sightline
