#include "study/design/design.h"

#include <fmt/format.h>

#include <QStringList>
#include <cmath>
#include <set>

#include "core/base/error.h"
#include "study/design/trial_order.h"

namespace sightline::study {
namespace {

bool isBlank(const std::string& text) {
    return QString::fromStdString(text).trimmed().isEmpty();
}

template <typename Item>
void checkNames(const std::vector<Item>& items, const char* kind, std::vector<std::string>& problems) {
    std::set<std::string> seen;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (isBlank(items[i].name)) {
            problems.push_back(fmt::format("{} {} has no name", kind, i + 1));
        } else if (!seen.insert(items[i].name).second) {
            problems.push_back(fmt::format("two {}s are named \"{}\"", kind, items[i].name));
        }
    }
}

}  // namespace

std::vector<std::string> Question::optionList() const {
    std::vector<std::string> lines;
    for (const QString& line : QString::fromStdString(options).split('\n')) {
        if (!line.trimmed().isEmpty()) lines.push_back(line.trimmed().toStdString());
    }
    return lines;
}

int Design::clipFrames() const {
    return std::max(1, static_cast<int>(std::lround(clipSeconds * framesPerSecond)));
}

std::vector<std::string> problemsOf(const Design& design) {
    std::vector<std::string> problems;
    const auto require = [&](bool holds, const std::string& problem) {
        if (!holds) problems.push_back(problem);
    };
    const bool pairs = design.method == Method::Pairs;
    require(!pairs || design.conditions.size() >= 2, "a pair comparison needs at least two conditions");
    require(!pairs || !isBlank(design.choiceQuestion), "the question about each pair is empty");
    require(pairs || !design.conditions.empty(), "there is no condition");
    require(pairs || !design.scales.empty(), "a rating study needs at least one scale");
    require(!design.excerpts.empty(), "there is no excerpt");
    require(!isBlank(design.consent), "the consent text is empty");
    require(trialCount(design) <= maxTrials,
            fmt::format("there are {} trials; the limit is {}", trialCount(design), maxTrials));
    checkNames(design.conditions, "condition", problems);
    checkNames(design.excerpts, "excerpt", problems);
    checkNames(design.scales, "scale", problems);
    checkNames(design.questions, "question", problems);
    for (const Condition& condition : design.conditions) {
        require(condition.source != Source::Video || !condition.video.empty(),
                fmt::format("condition \"{}\" has no video file", condition.name));
    }
    for (const Scale& scale : design.scales) {
        require(!isBlank(scale.question), fmt::format("scale \"{}\" has no question", scale.name));
    }
    for (const Question& question : design.questions) {
        require(!isBlank(question.text), fmt::format("question \"{}\" has no text", question.name));
        require(question.kind != QuestionKind::Choice || !question.optionList().empty(),
                fmt::format("question \"{}\" has no options", question.name));
    }
    return problems;
}

void requireRunnable(const Design& design, const std::filesystem::path& file) {
    const std::vector<std::string> problems = problemsOf(design);
    if (!problems.empty()) throw InputError(file, problems.front());
}

}  // namespace sightline::study
