#include "privacy/audit/audit_report.h"

#include <fmt/format.h>

#include "core/files/json.h"

namespace sightline {
namespace {

Json numberOrNull(double value) {
    return std::isnan(value) ? Json() : Json(value);
}

std::string latexText(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (std::string_view("#$%&_{}").find(letter) != std::string_view::npos) {
            escaped += {'\\', letter};
        } else if (std::string_view("\\^~<>|").find(letter) != std::string_view::npos) {
            escaped += fmt::format("\\texttt{{\\char{}}}", static_cast<int>(letter));
        } else {
            escaped += letter == '\n' ? ' ' : letter;
        }
    }
    return escaped;
}

std::string latexCells(const AuditResult& result, const std::string& attacker) {
    const auto own = std::ranges::find(result.attackers, attacker, &AttackerResult::name);
    if (own == result.attackers.end()) return " & -- & --";
    const std::string rate = fmt::format("{:.2f}", own->rate.value);
    return fmt::format(" & {} [{:.2f}, {:.2f}] & {:.2f}",
                       own == result.attackers.begin() ? "\\textbf{" + rate + "}" : rate, own->rate.low, own->rate.high,
                       own->equalErrorRate);
}

}  // namespace

Json toJson(const AuditResult& result) {
    const AttackerResult& strongest = result.strongest();
    const AttackerResult* head = result.strongestFromHead();
    Json json{{"strongest", strongest.rate.value},
              {"interval", {strongest.rate.low, strongest.rate.high}},
              {"attacker", strongest.name},
              {"eer", std::ranges::min(result.attackers, {}, &AttackerResult::equalErrorRate).equalErrorRate},
              {"open_set", numberOrNull(strongest.openSetRate)},
              {"head_only", head != nullptr ? Json(head->rate.value) : Json()},
              {"seeds", result.seeds}};
    for (std::size_t step = 0; step < secondsWatched.size(); ++step) {
        if (!std::isnan(strongest.bySecondsWatched[step]))
            json["by_seconds_watched"][std::to_string(secondsWatched[step])] = strongest.bySecondsWatched[step];
    }
    for (const AttackerResult& each : result.attackers) {
        json["attackers"].push_back({{"attacker", each.name},
                                     {"rate", each.rate.value},
                                     {"low", each.rate.low},
                                     {"high", each.rate.high},
                                     {"eer", each.equalErrorRate},
                                     {"open_set", numberOrNull(each.openSetRate)},
                                     {"window_rate", each.windowRate.value},
                                     {"learner", each.learner}});
    }
    return json;
}

Json auditJson(const AuditResult& raw, const AuditResult* released) {
    const AuditResult& judged = released != nullptr ? *released : raw;
    Json json{{"released", released != nullptr ? toJson(*released) : Json()},
              {"raw", toJson(raw)},
              {"chance", judged.chance},
              {"people", judged.people.size()},
              {"recordings", judged.recordings.size()}};
    if (released != nullptr && (judged.cost.headOffset || judged.cost.headTurnDeg))
        json["released"].update(toJson(judged.cost));
    return json;
}

CsvWriter attackerTable(const std::vector<NamedAudit>& audits) {
    std::vector<std::string> columns{"defence", "attacker", "learner",     "rate",   "low",    "high",
                                     "eer",     "open_set", "window_rate", "chance", "people", "seeds"};
    const Json costKeys = toJson(DisturbanceCost());
    for (const auto& item : costKeys.items()) columns.push_back(item.key());
    CsvWriter table(columns);
    for (const auto& [name, result] : audits) {
        for (const AttackerResult& each : result.attackers) {
            table.text(name).text(each.name).text(each.learner);
            table.number(each.rate.value).number(each.rate.low).number(each.rate.high);
            table.number(each.equalErrorRate).number(each.openSetRate).number(each.windowRate.value);
            table.number(result.chance).number(static_cast<double>(result.people.size())).number(result.seeds);
            for (const Json& cost : toJson(result.cost)) table.number(cost.is_null() ? unknown : cost.get<double>());
            table.endRow();
        }
    }
    return table;
}

CsvWriter windowTable(const AuditResult& result) {
    const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
    CsvWriter table(
        {"attacker", "release", "recording", "window_end_s", "person", "named", "person_score", "best_other_score"});
    for (const AttackerResult& attacker : result.attackers) {
        for (const WindowScore& window : attacker.windows) {
            table.text(attacker.name).number(window.seed + 1).text(result.recordings[window.recording]);
            table.number(rounded(window.endSeconds))
                .text(result.people[window.truth])
                .text(result.people[window.named]);
            table.number(rounded(window.truthScore)).number(rounded(window.bestOtherScore)).endRow();
        }
    }
    return table;
}

std::string latexTable(const std::vector<NamedAudit>& audits) {
    std::string columns = "l";
    std::string names;
    std::string measures = "Attacker";
    std::vector<std::string> attackers;
    for (const auto& [name, result] : audits) {
        columns += "cc";
        names += fmt::format(" & \\multicolumn{{2}}{{c}}{{{}}}", latexText(name));
        measures += " & Named [95\\%] & EER";
        for (const AttackerResult& each : result.attackers) {
            if (std::ranges::count(attackers, each.name) == 0) attackers.push_back(each.name);
        }
    }
    const AuditResult& last = audits.back().result;
    std::string text = fmt::format(
        "% Needs booktabs. The share of whole recordings named across sessions, among {} people; chance is {:.3f}.\n"
        "\\begin{{tabular}}{{{}}}\n\\toprule\n{} \\\\\n{} \\\\\n\\midrule\n",
        last.people.size(), last.chance, columns, names, measures);
    for (const std::string& attacker : attackers) {
        text += latexText(attacker);
        for (const NamedAudit& each : audits) text += latexCells(each.result, attacker);
        text += " \\\\\n";
    }
    return text + "\\bottomrule\n\\end{tabular}\n";
}

std::vector<std::pair<std::string, Figure>> writeAuditTables(const std::filesystem::path& folder,
                                                             const std::vector<NamedAudit>& audits) {
    attackerTable(audits).save(folder / "attackers.csv");
    writeFileAtomically(folder / "attackers.tex", latexTable(audits));
    for (std::size_t i = 0; i < audits.size(); ++i)
        windowTable(audits[i].result).save(folder / fmt::format("windows-{}.csv", i + 1));
    return {{"defences", defencesFigure(audits)},
            {"roc", rocFigure(audits)},
            {"seconds-watched", secondsWatchedFigure(audits)}};
}

}  // namespace sightline
