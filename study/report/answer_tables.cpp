#include <fmt/format.h>

#include <QString>

#include "study/design/questionnaire.h"
#include "study/report/tables.h"

namespace sightline::study {
namespace {

/// The cells under `showingColumns`.
void addShowing(std::vector<Cell>& row, const Answer& answer, const Design& design) {
    const auto name = [&](int condition) { return design.conditions[condition].name; };
    const bool answered = answer.trial.dictated == 0;
    if (design.showsTwo()) row.insert(row.end(), {name(answer.trial.left), name(answer.trial.right)});
    if (design.asksChoice()) {
        row.emplace_back(std::string(!answered ? "" : answer.side == Side::Left ? "left" : "right"));
        row.emplace_back(answered ? name(answer.preferred(design.chosen)) : "");
    }
    row.emplace_back(answered || !design.showsTwo() ? name(ratedCondition(answer, design)) : "");
    for (int scale = 0; scale < std::ssize(design.scales); ++scale) {
        row.emplace_back(answer.ratings[scale] == 0 ? unknown : ratingOf(answer, design, scale));
    }
}

std::vector<std::string> showingColumns(const Design& design) {
    std::vector<std::string> keys;
    if (design.showsTwo()) keys = {"left", "right"};
    if (design.asksChoice()) keys.insert(keys.end(), {"chosen_side", "preferred"});
    keys.emplace_back(design.asksChoice() ? "chosen" : "condition");
    for (const Scale& scale : design.scales) keys.push_back("rating_" + scale.name);
    return keys;
}

void addDetection(std::vector<Cell>& row, const Answer& answer, const Study& study) {
    constexpr std::array outcomes = {"hit", "miss", "early", "false alarm", "correct rejection"};
    const Design& design = study.design;
    const Clip& clip = study.clips[design.clipIndex(answer.trial.left, answer.trial.excerpt)];
    const auto cellOf = [](const std::optional<int>& frame) { return frame ? Cell(*frame) : unknown; };
    row.insert(row.end(),
               {design.excerpts[answer.trial.excerpt].hasHazard(), cellOf(clip.onset), clip.cover,
                cellOf(answer.pressedFrame), answer.pressedFrame ? Cell(answer.reactionMs) : unknown,
                std::string(answer.spoiled ? "interrupted" : outcomes[static_cast<int>(detectionOf(answer, design))]),
                answer.spoiled ? unknown : Cell(readRightly(answer, design))});
}

}  // namespace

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
                              study.design.isImported() ? unknown : Cell(total), hasFinished(each, study.design)});
    }
    return table;
}

Table answersTable(const Study& study, const Analysis& analysis) {
    const Design& design = study.design;
    const bool hazard = design.method == Method::Hazard;
    const bool checked = design.attentionChecks > 0 && !hazard;
    Table table;
    table.name = "answers";
    const auto addColumns = [&](const std::vector<std::string>& keys) {
        for (const std::string& key : keys) table.columns.push_back({key, key});
    };
    addColumns({"participant", "included", "trial", "practice", "excerpt"});
    addColumns(showingColumns(design));
    addColumns({"response_ms", "replays", "frames", "dropped_frames", "display_scale"});
    if (checked) addColumns({"attention_check_passed"});
    if (hazard) addColumns({"hazard", "onset_frame", "cover", "pressed_frame", "reaction_ms", "outcome", "read"});

    for (std::size_t i = 0; i < study.participants.size(); ++i) {
        int position = 0;
        for (const Answer& answer : study.participants[i].answers) {
            const Trial& trial = answer.trial;
            std::vector<Cell>& row = table.rows.emplace_back();
            row.reserve(table.columns.size());
            row.insert(row.end(), {study.participants[i].code, analysis.includes(i) && answer.counts(), ++position,
                                   trial.practice, design.excerpts[trial.excerpt].name});
            addShowing(row, answer, design);
            row.insert(row.end(),
                       {answer.responseMs, answer.replays, answer.frames, answer.dropped, answer.displayScale});
            if (checked) row.push_back(trial.dictated == 0 ? unknown : Cell(answer.picked == trial.dictated));
            if (hazard) addDetection(row, answer, study);
        }
    }
    return table;
}

Table questionnaireTable(const Study& study) {
    const std::vector<Question> questions = allQuestions(study.design);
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
    People everyone;
    for (const Participant& participant : study.participants) everyone.push_back(&participant);
    for (const SubscaleScores& each : subscaleScoresOf(study.design, everyone)) {
        const Block& block = study.design.blocks[each.block];
        const auto addColumn = [&](const char* when, const std::vector<double>& scores) {
            table.columns.push_back({fmt::format("score_{}_{}_{}", block.name, when, each.name), each.name});
            for (std::size_t i = 0; i < scores.size(); ++i) table.rows[i].emplace_back(scores[i]);
        };
        if (block.asked != Moments::After) addColumn("before", each.before);
        if (block.asked != Moments::Before) addColumn("after", each.after);
    }
    return table;
}

}  // namespace sightline::study
