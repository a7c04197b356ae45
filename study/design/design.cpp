#include "study/design/design.h"

#include <fmt/format.h>

#include <QStringList>
#include <cmath>
#include <set>
#include <span>

#include "core/base/error.h"
#include "study/design/questionnaire.h"
#include "study/design/trial_order.h"
#include "study/design/wording.h"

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

/// Gathers the problems of what does not hold.
struct Checker {
    std::vector<std::string> problems;

    void operator()(bool holds, const std::string& problem) {
        if (!holds) problems.push_back(problem);
    }
};

void checkHazardTask(const Design& design, Checker& require) {
    constexpr double shortestSeconds = 2;
    require(design.clipSeconds >= shortestSeconds, "a hazard study needs clips of at least 2 s");
    require(std::ranges::count(design.conditions, Source::Ar, &Condition::source) == std::ssize(design.conditions),
            "every condition of a hazard study needs the source ar");
    const std::span tested =
        std::span(design.excerpts).subspan(std::min<std::size_t>(design.practiceTrials, design.excerpts.size()));
    const auto hazards = std::ranges::count_if(tested, &Excerpt::hasHazard);
    require(hazards > 0 && hazards < std::ssize(tested),
            "after the excerpts that serve for practice, a hazard study needs some with a hazard and some with none");
    std::set<std::pair<std::string, double>> episodes;
    for (const Excerpt& excerpt : design.excerpts) {
        // A project has no seed, so only its start tells its episodes apart.
        const bool isProject = excerpt.scenario.starts_with('/');
        require(episodes.emplace(excerpt.scenario, isProject ? excerpt.startSeconds : double(excerpt.seed)).second,
                fmt::format("excerpt \"{}\" repeats an episode; give it another {}", excerpt.name,
                            isProject ? "project or start" : "seed"));
    }
}

void checkStaircase(const Design& design, Checker& require) {
    require(design.conditions.size() >= 4, "a staircase needs the reference and at least three levels");
    std::vector<double> levels;
    for (std::size_t i = 1; i < design.conditions.size(); ++i) {
        require(levels.emplace_back(levelOf(design.conditions[i])) > 0,
                fmt::format("condition \"{}\" needs a level above 0", design.conditions[i].name));
    }
    require(std::ranges::adjacent_find(levels, std::greater_equal()) == levels.end() ||
                std::ranges::adjacent_find(levels, std::less_equal()) == levels.end(),
            "after the reference, the conditions must run from the weakest level to the strongest");
}

void checkScale(const Scale& scale, const Design& design, Checker& require) {
    const auto labels = std::ssize(linesOf(scale.labels));
    const auto problem = [&](const std::string& text) { return fmt::format("scale \"{}\" {}", scale.name, text); };
    require(!isBlank(scale.question), problem("has no question"));
    require(scale.slider || scale.points <= maxButtons, problem("has more than 11 points, and so needs a slider"));
    require(scale.slider || labels == 0 || labels == scale.points,
            problem(fmt::format("has {} labels for {} points", labels, scale.points)));
    require(labels <= maxButtons && labels != 1, problem("needs 2 to 11 labels, or none"));
    require(design.method != Method::Comparison || scale.first == -scale.last(),
            problem("must have 0 in its middle for a comparison, as 7 points numbered from -3 do"));
}

void checkQuestionnaire(const Design& design, Checker& require) {
    for (const Question& question : design.questions) {
        require(!isBlank(question.text), fmt::format("question \"{}\" has no text", question.name));
        require(question.kind != QuestionKind::Choice || !question.optionList().empty(),
                fmt::format("question \"{}\" has no options", question.name));
        require(question.kind != QuestionKind::Number || !question.highest || question.allows(*question.highest),
                fmt::format("question \"{}\" has its lowest number above its highest", question.name));
    }
    for (const Block& block : design.blocks) {
        const std::size_t items = linesOf(block.items).size();
        const std::vector<std::string> options = linesOf(block.options);
        require(items > 0 && items <= maxBlockItems,
                fmt::format("questionnaire \"{}\" needs 1 to {} items", block.name, maxBlockItems));
        require(options.size() >= 2 && options.size() <= maxButtons &&
                    std::set(options.begin(), options.end()).size() == options.size(),
                fmt::format("questionnaire \"{}\" needs 2 to {} options, all different", block.name, maxButtons));
        try {
            subscalesOf(block);
        } catch (const InputError& error) {
            require(false, error.what());
        }
    }
}

}  // namespace

std::vector<std::string> linesOf(const std::string& text) {
    std::vector<std::string> lines;
    for (const QString& line : QString::fromStdString(text).split('\n')) {
        if (!line.trimmed().isEmpty()) lines.push_back(line.trimmed().toStdString());
    }
    return lines;
}

std::vector<std::string> Question::optionList() const {
    return linesOf(options);
}

bool Excerpt::hasHazard() const {
    return !isBlank(hazard) && QString::fromStdString(hazard).trimmed().compare("none", Qt::CaseInsensitive) != 0;
}

int Design::clipFrames() const {
    return std::max(1, static_cast<int>(std::lround(clipSeconds * framesPerSecond)));
}

std::vector<std::string> problemsOf(const Design& design) {
    Checker require;
    require(!design.showsTwo() || design.conditions.size() >= 2, "a pair comparison needs at least two conditions");
    require(!design.asksChoice() || !isBlank(design.choiceQuestion), "the question about each pair is empty");
    require(!design.conditions.empty(), "there is no condition");
    require(design.asksChoice() || design.method == Method::Hazard || !design.scales.empty(),
            "a rating study needs at least one scale");
    require(!design.excerpts.empty(), "there is no excerpt");
    require(!isBlank(design.consent), "the consent text is empty");
    require(design.isImported() || trialCount(design) <= maxTrials,
            fmt::format("there are {} trials; the limit is {}", trialCount(design), maxTrials));
    checkNames(design.conditions, "condition", require.problems);
    checkNames(design.excerpts, "excerpt", require.problems);
    checkNames(design.scales, "scale", require.problems);
    checkNames(design.questions, "question", require.problems);
    checkNames(design.blocks, "questionnaire", require.problems);
    for (const Condition& condition : design.conditions) {
        require(condition.source != Source::Video || !condition.video.empty(),
                fmt::format("condition \"{}\" has no video file", condition.name));
        require((condition.source == Source::Imported) == design.isImported(),
                "only a study of imported answers has conditions whose source is imported");
    }
    for (const Scale& scale : design.scales) checkScale(scale, design, require);
    checkQuestionnaire(design, require);
    if (design.method == Method::Hazard) checkHazardTask(design, require);
    if (design.method == Method::Staircase) checkStaircase(design, require);
    for (const std::string& problem : wordingProblems(design)) require(false, problem);
    return require.problems;
}

void requireRunnable(const Design& design, const std::filesystem::path& file) {
    const std::vector<std::string> problems = problemsOf(design);
    if (!problems.empty()) throw InputError(file, problems.front());
}

}  // namespace sightline::study
