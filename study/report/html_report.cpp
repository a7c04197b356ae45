#include "study/report/html_report.h"

#include <fmt/format.h>

#include <QString>

#include "core/files/json.h"
#include "core/process/version.h"
#include "study/report/narrative.h"
#include "study/report/tables.h"

namespace sightline::study {
namespace {

constexpr const char* pageHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 16px/1.5 Inter, system-ui, sans-serif; color: #1b1f24; background: #fff; max-width: 66em; margin: 2em auto;
       padding: 0 1em }
h2 { margin-top: 2em; border-bottom: 1px solid #d0d7de }
p, li, td { white-space: pre-wrap; overflow-wrap: break-word }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: .25em .7em; border-bottom: 1px solid #e4e8ec; text-align: left; vertical-align: top }
.number { text-align: right }
.note { color: #57606a }
.simulated { position: sticky; top: 0; background: #ffe08a; padding: .7em 1em; font-weight: 600 }
img { width: 32em; max-width: 100% }
</style>
)";

std::string escaped(const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped().toStdString();
}

/// All text enters the page through this, or through `escaped`.
std::string element(const char* tag, const std::string& text, const char* style = nullptr) {
    const std::string attribute = style != nullptr ? fmt::format(" class=\"{}\"", style) : "";
    return fmt::format("<{0}{1}>{2}</{0}>\n", tag, attribute, escaped(text));
}

std::string listOf(const std::vector<std::string>& items) {
    std::string html = "<ul>\n";
    for (const std::string& item : items) html += element("li", item);
    return html + "</ul>\n";
}

std::string tableHtml(const Table& table) {
    if (table.rows.empty()) return {};
    std::string html = element("h3", table.title) + element("p", table.note, "note") + "<table>\n";
    const auto addRow = [&](const char* tag, const auto& textAt) {
        html += "<tr>";
        for (std::size_t i = 0; i < table.columns.size(); ++i) {
            const Shown shown = table.columns[i].shown;
            if (shown != Shown::OnlyInFiles) html += element(tag, textAt(i), shown == Shown::Text ? nullptr : "number");
        }
        html += "</tr>\n";
    };
    addRow("th", [&](std::size_t i) { return table.columns[i].label; });
    for (const std::vector<Cell>& row : table.rows) {
        addRow("td", [&](std::size_t i) { return cellText(row[i], table.columns[i].shown); });
    }
    return html + "</table>\n";
}

std::string repliesHtml(const Study& study, const Analysis& analysis, int index) {
    const Question& question = study.design.questions[index];
    std::vector<std::string> replies;
    for (std::size_t i = 0; i < study.participants.size(); ++i) {
        const Replies& own = study.participants[i].replies;
        if (analysis.included[i] && own.contains(index) && !own.at(index).empty()) replies.push_back(own.at(index));
    }
    const std::string head =
        element("h3", question.text) +
        element("p", fmt::format("{} of {} answered.", replies.size(), analysis.participants), "note");
    if (replies.empty() || question.kind == QuestionKind::Text) return head + listOf(replies);
    if (question.kind == QuestionKind::Number) {
        std::vector<double> numbers;
        numbers.reserve(replies.size());
        for (const std::string& reply : replies) numbers.push_back(QString::fromStdString(reply).toDouble());
        return head +
               element("p", fmt::format("Median {:g}, mean {:.4g}, from {:g} to {:g}.", medianOf(numbers),
                                        meanOf(numbers).value, std::ranges::min(numbers), std::ranges::max(numbers)));
    }
    std::vector<std::string> counts;
    for (const std::string& option : question.optionList()) {
        counts.push_back(fmt::format("{}: {}", option, std::ranges::count(replies, option)));
    }
    return head + listOf(counts);
}

std::string settingsLine(const std::string& name, const SettingList& settings) {
    std::vector<std::string> parts;
    for (const Setting& setting : without(settings, {"name"})) {
        const std::filesystem::path value = setting.text();
        // Only a file's name, since the folders above it often name a person.
        const std::string text = value.is_absolute() ? value.filename() : value;
        if (!text.empty()) parts.push_back(fmt::format("{} = {}", setting.key, text));
    }
    return fmt::format("{}: {}", name, fmt::join(parts, ", "));
}

std::string materialsHtml(Design design) {
    std::vector<std::string> conditions;
    conditions.reserve(design.conditions.size());
    for (Condition& each : design.conditions) conditions.push_back(settingsLine(each.name, each.describe()));
    std::vector<std::string> excerpts;
    excerpts.reserve(design.excerpts.size());
    for (Excerpt& each : design.excerpts) excerpts.push_back(settingsLine(each.name, usedSettings(each, design)));
    return element("h3", "Conditions") + listOf(conditions) + element("h3", "Excerpts") + listOf(excerpts) +
           element("p", "A replayed excerpt without a file follows the built-in synthetic walker.", "note") +
           element("h3", "Consent") + element("p", design.consent) + element("h3", "Instructions") +
           element("p", design.instructions);
}

}  // namespace

std::string htmlReport(const Study& study, const Analysis& analysis, const std::vector<DrawnFigure>& figures) {
    const std::string title = (study.simulated ? "SIMULATED · " : "") + study.design.title;
    std::string html = pageHead + element("title", title) + "</head><body>\n";
    if (study.simulated) html += element("p", simulatedNotice, "simulated");
    html += element("h1", title) + listOf(remarksOn(study, analysis));

    html += element("h2", study.simulated ? "Simulated results" : "Results");
    for (const DrawnFigure& figure : figures) {
        // As an image, an SVG can neither run scripts nor reach into the page.
        html += fmt::format("<img alt=\"{}\" src=\"data:image/svg+xml;base64,{}\">\n", escaped(figure.title),
                            QByteArray::fromStdString(figure.files.at(".svg")).toBase64().toStdString());
    }
    for (const Table& table : resultTables(study, analysis)) html += tableHtml(table);

    if (!study.design.questions.empty()) html += element("h2", "Questionnaire");
    for (int i = 0; i < std::ssize(study.design.questions); ++i) html += repliesHtml(study, analysis, i);

    html += element("h2", "Method");
    for (const std::string& paragraph : methodOf(study, analysis)) html += element("p", paragraph);
    html += materialsHtml(study.design);
    return html + element("p", fmt::format("Sightline {}, study {}", version(), study.id), "note") + "</body></html>\n";
}

}  // namespace sightline::study
