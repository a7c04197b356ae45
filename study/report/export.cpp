#include "study/report/export.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/files/json.h"
#include "core/output/output_folder.h"
#include "core/tables/csv_writer.h"
#include "study/report/narrative.h"
#include "study/store/export_files.h"
#include "study/store/store.h"

namespace sightline::study {
namespace {

/// R, pandas and spreadsheets all read these spellings as truth values.
const char* truthText(bool truth) {
    return truth ? "TRUE" : "FALSE";
}

void saveTable(const Table& table, bool simulated, const std::filesystem::path& out) {
    std::vector<std::string> keys;
    keys.reserve(table.columns.size() + 1);
    for (const Column& column : table.columns) keys.push_back(column.key);
    keys.emplace_back("simulated");
    CsvWriter csv(keys);
    for (const std::vector<Cell>& row : table.rows) {
        for (const Cell& cell : row) {
            if (const auto* text = std::get_if<std::string>(&cell)) csv.text(*text);
            if (const auto* truth = std::get_if<bool>(&cell)) csv.text(truthText(*truth));
            if (const auto* whole = std::get_if<int>(&cell)) csv.number(*whole);
            if (const auto* number = std::get_if<double>(&cell)) csv.number(*number);
        }
        csv.text(truthText(simulated)).endRow();
    }
    csv.save(out / (table.name + ".csv"));
}

std::vector<std::string> alignedLines(const Table& table) {
    std::vector<std::string> lines(table.rows.size() + 1);
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        const Column& column = table.columns[i];
        if (column.shown == Shown::OnlyInFiles) continue;
        std::vector<std::string> cells = {column.label};
        for (const std::vector<Cell>& row : table.rows) cells.push_back(cellText(row[i], column.shown));
        const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
        for (std::size_t line = 0; line < lines.size(); ++line) {
            lines[line] +=
                fmt::format(fmt::runtime(column.shown == Shown::Text ? "  {:<{}}" : "  {:>{}}"), cells[line], width);
        }
    }
    return lines;
}

}  // namespace

Json tableToJson(const Table& table) {
    Json rows = Json::array();
    for (const std::vector<Cell>& row : table.rows) {
        Json& object = rows.emplace_back();
        for (std::size_t i = 0; i < row.size(); ++i) {
            std::visit([&](const auto& value) { object[table.columns[i].key] = value; }, row[i]);
        }
    }
    return rows;
}

Json resultsToJson(const Study& study, const Analysis& analysis) {
    Json result = {{"simulated", study.simulated}};
    if (study.simulated) result["notice"] = simulatedNotice;
    result["remarks"] = remarksOn(study, analysis);
    result["participants_analysed"] = analysis.participants;
    result["withdrawals"] = study.withdrawals;
    result["trials_not_seen"] = analysis.unseenTrials;
    result["trials_analysed"] = analysis.trials;
    result["dropped_share"] = analysis.droppedShare;
    if (study.design.asksChoice()) result["side_p"] = analysis.sideP;
    for (const Table& table : resultTables(study, analysis)) result[table.name] = tableToJson(table);
    return result;
}

std::string resultsToText(const Study& study, const Analysis& analysis) {
    std::string text = study.simulated ? fmt::format("{}\n", simulatedNotice) : std::string();
    for (const std::string& remark : remarksOn(study, analysis)) text += remark + "\n";
    for (const Table& table : resultTables(study, analysis)) {
        if (table.rows.empty() || (analysis.participants == 0 && table.name != "subscales")) continue;
        text += fmt::format("\n{}{}. {}\n{}\n", study.simulated ? "SIMULATED · " : "", table.title, table.note,
                            fmt::join(alignedLines(table), "\n"));
    }
    return text;
}

void exportResults(const Study& study, const Analysis& analysis, const std::vector<DrawnFigure>& figures,
                   const std::filesystem::path& out, bool overwrite, const Progress& progress) {
    progress.report(0, "Writing the tables");
    const std::set<std::filesystem::path> earlier = unchangedExports(out, study.id);
    // The rule's marks do not survive a copy, and 0.1.0 set none, so the export's own list also tells what is ours.
    OutputFolder folder(out, {exportCommandName, {}, true});
    const std::filesystem::path draft = folder.draft();
    saveTable(answersTable(study, analysis), study.simulated, draft);
    saveTable(questionnaireTable(study), study.simulated, draft);
    for (const Table& table : resultTables(study, analysis)) saveTable(table, study.simulated, draft);
    for (const DrawnFigure& figure : figures) {
        for (const auto& [extension, bytes] : figure.files)
            writeFileAtomically(draft / (figure.name + extension), bytes);
    }
    writeFileAtomically(draft / "report.html", htmlReport(study, analysis, figures));
    writeExportList(draft, study.id);

    const OutputRule rule = {exportCommandName, {}, overwrite};
    std::set<std::filesystem::path> stale = earlier;
    for (const auto& entry : std::filesystem::directory_iterator(draft)) {
        const std::filesystem::path name = entry.path().filename();
        if (stale.erase(name) == 0) rule.requireWritable(out / name, name);
    }
    progress.throwIfCancelled();
    // First, so that no file of ours is ever left that the list does not name.
    for (const std::filesystem::path& name : stale) std::filesystem::remove(out / name);
    folder.commit();
}

}  // namespace sightline::study
