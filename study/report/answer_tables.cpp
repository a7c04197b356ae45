#include <QString>

#include "study/report/tables.h"

namespace sightline::study {

Table rosterTable(const Study& study) {
    Table table;
    table.name = "roster";
    table.columns = {{"participant", "Code"},
                     {"consent_date", "Consented"},
                     {"station", "Station", Shown::Whole},
                     {"answered", "Answered", Shown::Whole},
                     {"of", "of", Shown::Whole},
                     {"finished", "Finished"}};
    const int total = study.design.practiceTrials + trialCount(study.design);
    for (const Participant& each : study.participants) {
        table.rows.push_back({each.code, each.consentDate, each.seat.station, static_cast<int>(each.answers.size()),
                              total, hasFinished(each, study.design)});
    }
    return table;
}

Table answersTable(const Study& study, const Analysis& analysis) {
    const Design& design = study.design;
    const bool pairs = design.method == Method::Pairs;
    Table table;
    table.name = "answers";
    const auto addColumns = [&](std::initializer_list<std::string> keys) {
        for (const std::string& key : keys) table.columns.push_back({key, key});
    };
    addColumns({"participant", "included", "trial", "practice", "excerpt"});
    if (pairs) addColumns({"left", "right", "chosen_side", "preferred"});
    addColumns({pairs ? "chosen" : "condition"});
    for (const Scale& scale : design.scales) addColumns({"rating_" + scale.name});
    addColumns({"response_ms", "replays", "frames", "dropped_frames", "display_scale"});

    const auto name = [&](int condition) { return design.conditions[condition].name; };
    for (std::size_t i = 0; i < study.participants.size(); ++i) {
        int position = 0;
        for (const Answer& answer : study.participants[i].answers) {
            const Trial& trial = answer.trial;
            std::vector<Cell>& row = table.rows.emplace_back();
            row.reserve(table.columns.size());
            row.insert(row.end(), {study.participants[i].code, analysis.included[i] && !trial.practice, ++position,
                                   trial.practice, design.excerpts[trial.excerpt].name});
            if (pairs) {
                row.insert(row.end(), {name(trial.left), name(trial.right),
                                       std::string(answer.side == Side::Left ? "left" : "right"),
                                       name(answer.preferred(design.chosen))});
            }
            row.emplace_back(name(answer.rated()));
            row.insert(row.end(), answer.ratings.begin(), answer.ratings.begin() + std::ssize(design.scales));
            row.insert(row.end(),
                       {answer.responseMs, answer.replays, answer.frames, answer.dropped, answer.displayScale});
        }
    }
    return table;
}

Table questionnaireTable(const Study& study) {
    const std::vector<Question>& questions = study.design.questions;
    Table table;
    table.name = "questionnaire";
    table.columns.push_back({"participant", "Code"});
    for (const Question& question : questions) table.columns.push_back({"q_" + question.name, question.name});
    for (const Participant& participant : study.participants) {
        std::vector<Cell>& row = table.rows.emplace_back(table.columns.size(), std::string());
        row[0] = participant.code;
        for (const auto& [index, reply] : participant.replies) {
            bool isNumber = false;
            const double number = QString::fromStdString(reply).toDouble(&isNumber);
            row[index + 1] = isNumber && questions[index].kind == QuestionKind::Number ? Cell(number) : Cell(reply);
        }
    }
    return table;
}

}  // namespace sightline::study
