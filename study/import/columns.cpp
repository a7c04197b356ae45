#include "study/import/columns.h"

#include <fmt/format.h>

#include "core/base/error.h"

namespace sightline::study {
namespace {

using Names = std::vector<std::string>;

const Names participantNames = {"participant", "participant_id", "subject",      "subject_id",
                                "observer",    "rater",          "prolific_pid", "run_id"};
const Names conditionNames = {"condition", "hrc"};
const Names excerptNames = {"excerpt", "src", "content", "scene"};
const Names leftNames = {"left", "left_condition", "condition_left", "condition_a"};
const Names rightNames = {"right", "right_condition", "condition_right", "condition_b"};
const Names choiceNames = {"chosen_side", "choice", "chosen", "response", "key_resp.keys"};
const Names ratingNames = {"rating", "score", "slider.response", "rating.response", "response", "key_resp.keys"};

}  // namespace

std::vector<std::string> telltaleColumns(const ImportSettings& settings) {
    if (!settings.left.empty() || !settings.condition.empty())
        return {settings.left.empty() ? settings.condition : settings.left};
    Names names = conditionNames;
    names.insert(names.end(), leftNames.begin(), leftNames.end());
    return names;
}

AnswerColumns findAnswerColumns(const TidyTable& table, const ImportSettings& settings) {
    const Names& header = table.header();
    Names taken;
    const auto find = [&](const char* role, const std::string& given, const Names& usual, bool needed) {
        const std::optional<int> column = findColumn(header, given.empty() ? usual : Names{given});
        if (!column && (needed || !given.empty())) {
            throw InputError(table.file(),
                             fmt::format("has no column {}; its columns are {}. Name the right one with --{}",
                                         given.empty() ? fmt::format("for the {}", role) : "\"" + given + "\"",
                                         fmt::join(header, ", "), role));
        }
        if (column) taken.push_back(fmt::format("{} from \"{}\"", role, header[*column]));
        return column;
    };
    AnswerColumns columns;
    columns.participant = find("participant", settings.participant, participantNames, settings.files.size() == 1);
    columns.excerpt = find("excerpt", settings.excerpt, excerptNames, false);
    columns.practice = findColumn(header, {"practice"});
    columns.included = findColumn(header, {"included"});
    columns.simulated = findColumn(header, {"simulated"});
    columns.fromJsPsych = findColumn(header, {"trial_type"}) && findColumn(header, {"time_elapsed"});
    if (settings.condition.empty()) columns.right = find("right", settings.right, rightNames, false);
    columns.left = columns.right ? find("left", settings.left, leftNames, true).value()
                                 : find("condition", settings.condition, conditionNames, true).value();
    if (columns.right) columns.choice = find("choice", settings.choice, choiceNames, true).value();

    Names ratings = settings.ratings;
    const bool hasPlainRating = !columns.right && findColumn(header, {"rating"});
    for (const std::string& name : header) {
        if (settings.ratings.empty() && !hasPlainRating && name.starts_with("rating_")) ratings.push_back(name);
    }
    if (ratings.empty() && !columns.right) ratings.emplace_back();
    if (ratings.size() > maxScales) {
        throw InputError(table.file(),
                         fmt::format("has {} ratings; choose up to {} with --ratings", ratings.size(), maxScales));
    }
    for (const std::string& name : ratings) columns.ratings.push_back(find("ratings", name, ratingNames, true).value());
    columns.description = fmt::format("Read {}.", fmt::join(taken, ", "));
    return columns;
}

}  // namespace sightline::study
