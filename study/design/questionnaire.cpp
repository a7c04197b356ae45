#include "study/design/questionnaire.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <numeric>

#include "core/base/error.h"
#include "study/design/wording.h"

namespace sightline::study {
namespace {

std::vector<Moment> momentsOf(const Block& block) {
    if (block.asked == Moments::Both) return {Moment::Before, Moment::After};
    return {block.asked == Moments::Before ? Moment::Before : Moment::After};
}

}  // namespace

std::vector<Question> allQuestions(const Design& design) {
    std::vector<Question> questions = design.questions;
    for (const Block& block : design.blocks) {
        for (const Moment moment : momentsOf(block)) {
            int number = 0;
            for (const std::string& item : linesOf(block.items)) {
                const char* when = moment == Moment::Before ? "before" : "after";
                questions.push_back({fmt::format("{}_{}_{}", block.name, when, ++number), item, QuestionKind::Choice,
                                     block.options, moment, block.required});
            }
        }
    }
    return questions;
}

std::vector<QuestionPage> questionPages(const Design& design, Moment moment) {
    std::vector<QuestionPage> singles;
    int next = 0;
    for (const Question& question : design.questions) {
        if (question.asked == moment) singles.push_back({{}, {next}});
        ++next;
    }
    std::vector<QuestionPage> grids;
    for (int block = 0; block < std::ssize(design.blocks); ++block) {
        for (const Moment asked : momentsOf(design.blocks[block])) {
            std::vector<int> items(linesOf(design.blocks[block].items).size());
            std::iota(items.begin(), items.end(), next);
            next += static_cast<int>(items.size());
            if (asked == moment) grids.push_back({block, items});
        }
    }
    singles.insert(moment == Moment::Before ? singles.end() : singles.begin(), grids.begin(), grids.end());
    return singles;
}

std::vector<Subscale> subscalesOf(const Block& block) {
    static const QRegularExpression form(
        R"(^([^=]*[^=\s])\s*=\s*(?:(-?\d+(?:[.,]\d+)?)\s*[*×]\s*\(([^()]*)\)|\(([^()]*)\)|([^()]*))$)");
    static const QRegularExpression itemForm(R"(^\s*(\d{1,3})([rR]?)\s*$)");
    const auto items = std::ssize(linesOf(block.items));
    std::vector<Subscale> subscales;
    for (const std::string& line : linesOf(block.subscales)) {
        const auto refusal = [&](const std::string& cause) {
            return InputError(fmt::format("in questionnaire \"{}\", the subscale \"{}\" {}", block.name, line, cause));
        };
        const QRegularExpressionMatch parts = form.match(QString::fromStdString(line));
        Subscale& subscale = subscales.emplace_back();
        subscale.name = parts.captured(1).toStdString();
        if (!parts.captured(2).isEmpty()) subscale.weight = parts.captured(2).replace(',', '.').toDouble();
        for (const QString& term : parts.captured(parts.lastCapturedIndex()).split('+')) {
            const QRegularExpressionMatch item = itemForm.match(term);
            if (!item.hasMatch()) throw refusal("does not read like: Name = 2.5 * (1 + 2 + 3r)");
            const int number = item.captured(1).toInt();
            if (number < 1 || number > items) throw refusal(fmt::format("needs item {}, of {}", number, items));
            subscale.items.push_back({number - 1, !item.captured(2).isEmpty()});
        }
    }
    return subscales;
}

Block sicknessQuestionnaire(const std::string& language) {
    constexpr const char* nausea = "1 + 6 + 7 + 8 + 9 + 15 + 16";
    constexpr const char* oculomotor = "1 + 2 + 3 + 4 + 5 + 9 + 11";
    constexpr const char* disorientation = "5 + 8 + 10 + 11 + 12 + 13 + 14";
    return {
        .name = "SSQ",
        .introduction = templateText("ssq_introduction", language),
        .items = templateText("ssq_items", language),
        .options = templateText("ssq_options", language),
        .subscales = fmt::format("Nausea = 9.54 * ({0})\nOculomotor = 7.58 * ({1})\nDisorientation = 13.92 * ({2})\n"
                                 "Total = 3.74 * ({0} + {1} + {2})",
                                 nausea, oculomotor, disorientation),
        .first = 0,
        .asked = Moments::Both,
        .required = true};
}

}  // namespace sightline::study
