#include "study/report/export.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/files/json.h"
#include "core/tables/csv_writer.h"
#include "study/report/narrative.h"
#include "study/store/store.h"

namespace sightline::study {
namespace {

constexpr const char* exportFormat = "sightline-study-export";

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

/// Removes the figures of an earlier export, which may no longer apply.
void prepareExport(const Study& study, const std::filesystem::path& out) {
    createFolder(out);
    const std::filesystem::path marker = out / "export.json";
    const bool marked = std::filesystem::exists(marker);
    if (marked) {
        const JsonNode earlier = JsonNode::read(marker);
        earlier.requireFormat(exportFormat, 1);
        if (earlier["study"].text() != study.id) throw InputError(out, "holds the results of another study");
    }
    for (const auto& entry : std::filesystem::directory_iterator(out)) {
        const std::string name = entry.path().filename();
        if (!isExportName(name)) continue;
        if (!marked) throw InputError(entry.path(), "would be overwritten; export to another folder");
        if (name.starts_with("figure-")) std::filesystem::remove(entry.path());
    }
    Json description = versionedJson(exportFormat, 1);
    description["study"] = study.id;
    writeJsonFile(marker, description);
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
    result["trials_analysed"] = analysis.trials;
    result["dropped_share"] = analysis.droppedShare;
    if (study.design.method == Method::Pairs) result["side_p"] = analysis.sideP;
    for (const Table& table : resultTables(study, analysis)) result[table.name] = tableToJson(table);
    return result;
}

std::string resultsToText(const Study& study, const Analysis& analysis) {
    std::string text = study.simulated ? fmt::format("{}\n", simulatedNotice) : std::string();
    for (const std::string& remark : remarksOn(study, analysis)) text += remark + "\n";
    for (const Table& table : resultTables(study, analysis)) {
        if (table.rows.empty() || analysis.participants == 0) continue;
        text += fmt::format("\n{}{}. {}\n{}\n", study.simulated ? "SIMULATED · " : "", table.title, table.note,
                            fmt::join(alignedLines(table), "\n"));
    }
    return text;
}

void exportResults(const Study& study, const Analysis& analysis, const std::vector<DrawnFigure>& figures,
                   const std::filesystem::path& out, const Progress& progress) {
    progress.report(0, "Writing the tables");
    prepareExport(study, out);
    saveTable(answersTable(study, analysis), study.simulated, out);
    saveTable(questionnaireTable(study), study.simulated, out);
    for (const Table& table : resultTables(study, analysis)) saveTable(table, study.simulated, out);
    for (const DrawnFigure& figure : figures) {
        for (const auto& [extension, bytes] : figure.files) writeFileAtomically(out / (figure.name + extension), bytes);
    }
    writeFileAtomically(out / "report.html", htmlReport(study, analysis, figures));
}

}  // namespace sightline::study
