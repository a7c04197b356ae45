#include "study/report/html_report.h"

#include <fmt/format.h>

#include <QString>

#include "core/files/json.h"
#include "core/process/version.h"
#include "study/design/questionnaire.h"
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
p, li, td, h1, h4 { unicode-bidi: plaintext }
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

std::string tableHtml(const Table& table, const char* heading = "h3") {
    if (table.rows.empty()) return {};
    std::string html = element(heading, table.title) + element("p", table.note, "note") + "<table>\n";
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

std::vector<std::string> repliesTo(const People& people, int index) {
    std::vector<std::string> replies;
    for (const Participant* each : people) {
        if (each->replies.contains(index) && !each->replies.at(index).empty())
            replies.push_back(each->replies.at(index));
    }
    return replies;
}

std::string repliesHtml(const Question& question, const People& people, int index) {
    const std::vector<std::string> replies = repliesTo(people, index);
    const std::string head = element("h4", question.text) +
                             element("p", fmt::format("{} of {} answered.", replies.size(), people.size()), "note");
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

Table gridTable(const Block& block, const QuestionPage& page, const People& people) {
    Table table = {"", block.name, block.introduction, {{"item", "Item"}}, {}};
    const std::vector<std::string> options = linesOf(block.options);
    for (const std::string& option : options) table.columns.push_back({option, option, Shown::Whole});
    for (const std::string& item : linesOf(block.items)) {
        const std::vector<std::string> replies = repliesTo(people, page.questions[table.rows.size()]);
        std::vector<Cell>& row = table.rows.emplace_back(1, item);
        for (const std::string& option : options)
            row.emplace_back(static_cast<int>(std::ranges::count(replies, option)));
    }
    return table;
}

std::string questionnaireHtml(const Design& design, const People& people) {
    std::string html;
    for (const Moment moment : {Moment::Before, Moment::After}) {
        const std::vector<QuestionPage> pages = questionPages(design, moment);
        if (!pages.empty())
            html += element("h2", moment == Moment::Before ? "Asked before the trials" : "Asked after the trials");
        for (const QuestionPage& page : pages) {
            html += page.block ? tableHtml(gridTable(design.blocks[*page.block], page, people), "h4")
                               : repliesHtml(design.questions[page.questions[0]], people, page.questions[0]);
        }
    }
    return html;
}

std::string settingsLine(const std::string& name, const SettingList& settings) {
    std::vector<std::string> parts;
    // What is chosen clip by clip stands with the clips.
    for (const Setting& setting : without(settings, {"name", "matrix"})) {
        const std::filesystem::path value = setting.text();
        // Only a file's name, since the folders above it often name a person.
        std::string text = value.is_absolute() ? value.filename() : value;
        if (setting.value().is_null() && setting.key != "epsilon") continue;
        // Only MetaGuard is left without one by `withValuesUsed`.
        if (setting.value().is_null()) text = "3 for height, and 1 for wingspan and room";
        if (!text.empty()) parts.push_back(fmt::format("{} = {}", setting.key, text));
    }
    return fmt::format("{}: {}", name, fmt::join(parts, ", "));
}

/// Each note once, with the clips that have it.
std::vector<std::string> clipNotes(const Study& study) {
    const Design& design = study.design;
    std::map<std::string, std::vector<std::string>> clipsByNote;
    for (std::size_t i = 0; i < study.clips.size(); ++i) {
        const Clip& clip = study.clips[i];
        const Condition& condition = design.conditions[i % design.conditions.size()];
        const std::string name = design.excerpts[i / design.conditions.size()].name + " · " + condition.name;
        for (const std::string& note : clip.notes) clipsByNote[note].push_back(name);
        if (clip.generation > 1 || condition.source == Source::Ar) continue;
        clipsByNote
            [condition.source == Source::Video
                 ? "rendered by Sightline 0.1.0, which read untagged video as BT.601, let any frame rate pass and "
                   "counted grey padding in the scores"
                 : "rendered by Sightline 0.1.0, which did not record an assumed floor or the rendered field of view"]
                .push_back(name);
    }
    std::vector<std::string> lines;
    lines.reserve(clipsByNote.size());
    for (const auto& [note, clips] : clipsByNote) {
        lines.push_back(clips.size() == study.clips.size() ? note + ": all clips"
                                                           : fmt::format("{}: {}", note, fmt::join(clips, ", ")));
    }
    return lines;
}

std::string materialsHtml(const Study& study) {
    Design design = study.design;
    if (design.isImported()) return {};
    std::vector<std::string> conditions;
    conditions.reserve(design.conditions.size());
    for (Condition& each : design.conditions)
        conditions.push_back(settingsLine(each.name, usedSettings(each = withValuesUsed(each), design)));
    std::vector<std::string> excerpts;
    excerpts.reserve(design.excerpts.size());
    for (Excerpt& each : design.excerpts) excerpts.push_back(settingsLine(each.name, usedSettings(each, design)));
    const std::vector<std::string> notes = clipNotes(study);
    const std::string used =
        notes.empty() ? "" : element("h3", "Conversions, and values chosen for each clip") + listOf(notes);
    return element("h3", "Conditions") + listOf(conditions) + element("h3", "Excerpts") + listOf(excerpts) +
           element("p", "A replayed excerpt without a file follows the built-in synthetic walker.", "note") + used +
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

    html += questionnaireHtml(study.design, heardIn(study, analysis));

    html += element("h2", "Method");
    for (const std::string& paragraph : methodOf(study, analysis)) html += element("p", paragraph);
    html += materialsHtml(study);
    return html + element("p", fmt::format("Sightline {}, study {}", version(), study.id), "note") + "</body></html>\n";
}

}  // namespace sightline::study
