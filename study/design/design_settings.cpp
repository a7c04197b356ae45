#include <fmt/format.h>

#include <set>

#include "core/files/json.h"
#include "privacy/disturb/autoregressive.h"
#include "privacy/disturb/mechanism.h"
#include "study/design/design.h"
#include "study/design/wording.h"

namespace sightline::study {
namespace {

const std::vector<std::string> placeKeys = {"world", "file", "floor", "world_scale", "world_origin", "mapping"};

/// Those that decide how `view` looks, wherever it is shown.
SettingList pipelineSettings(ReplaySettings& pipeline, ReplayView view) {
    if (view == ReplayView::Original) return only(pipeline.describe(), {"fov"});
    const SettingList disturbing = without(pipeline.disturb.describeRelevant(), {"floor", "floors", "seed"});
    if (view == ReplayView::Disturbed) return disturbing + only(pipeline.describe(), {"fov"});
    std::vector<std::string> elsewhere = placeKeys;
    // A clip is one eye's picture, and all conditions show the same things.
    elsewhere.insert(elsewhere.end(), {"size", "fps", "headset", "eye_distance", "hands", "movers"});
    for (const Setting& setting : pipeline.disturb.describe()) elsewhere.push_back(setting.key);
    return disturbing + without(pipeline.describe(), elsewhere);
}

void copyValues(const SettingList& from, const SettingList& to) {
    for (const Setting& setting : from) only(to, {setting.key}).front().setValue(setting.value());
}

}  // namespace

SettingList Condition::describe() {
    SettingList common = {
        Setting("name", &name, "Name", "Used in the results. Participants never see it."),
        Setting("source", enumTarget(&source), "Source", "Where this condition's clips come from.")
            .oneOf({"replay", "ar", "video", "imported"}),
        Setting("level", &level, "Level", "Its place on the staircase. If not given, the defence's own strength.")
            .between(1e-9, 1e9),
    };
    if (source == Source::Imported) return common;
    if (source == Source::Video) {
        return common +
               SettingList{
                   Setting("video", &video, "Video file",
                           "Any file that ffmpeg reads. {excerpt} stands for the excerpt's name."),
                   Setting("matrix", enumTarget(&matrix), "Colour matrix",
                           "auto takes the file's tag or, without one, BT.709 for HD and BT.601 for smaller pictures.")
                       .oneOf({"auto", "bt601", "bt709"})
                       .advanced(),
               };
    }
    if (source == Source::Ar) {
        return common +
               SettingList{
                   Setting("policy", &policy, "Policy", "A built-in output policy, or a training run's folder.")
                       .suggesting({"none", "rules", "force", "search", "shipped"}),
                   Setting("guard", &guard, "Guard", "Fade whatever still hides a hazard."),
                   Setting("user", &user, "Seen by user", "Whose view is shown, counted from 1.").between(1, 1000),
               };
    }
    const SettingList shown = {Setting("view", enumTarget(&view), "View", "The stage of the replay that is shown.")
                                   .oneOf({"original", "disturbed", "compensated"})};
    return common + shown + pipelineSettings(pipeline, view);
}

SettingList Excerpt::describe() {
    return SettingList{Setting("name", &name, "Name", "Used in the results. Participants never see it.")} +
           only(place.describe(), placeKeys) +
           SettingList{
               Setting("scenario", &scenario, "AR scenario", "A built-in scenario, or a project file.")
                   .suggesting({"windshield", "navigation", "messages", "community-art"}),
               Setting("hazard", &hazard, "Hazard",
                       "What participants look out for: pedestrian, the name of a project's object, or none."),
               Setting("start", &startSeconds, "Start", "Where the clips begin.").in("s").between(0, 1e5),
               Setting("seed", &seed, "Seed", "For the disturber's noise and the AR episode."),
           };
}

ReplaySettings replayOf(const Design& design, Condition condition, Excerpt excerpt) {
    ReplaySettings settings;
    copyValues(only(excerpt.place.describe(), placeKeys), settings.describe());
    copyValues(pipelineSettings(condition.pipeline, condition.view), settings.describe());
    settings.disturb.seed = excerpt.seed;
    settings.size = fmt::format("{}x{}", design.width, design.height);
    settings.framesPerSecond = design.framesPerSecond;
    return settings;
}

std::vector<std::string> excerptKeysFor(Source source) {
    if (source == Source::Imported) return {};
    if (source == Source::Video) return {"start"};
    std::vector<std::string> keys = source == Source::Replay ? placeKeys : std::vector<std::string>{"scenario"};
    keys.insert(keys.end(), {"start", "seed"});
    return keys;
}

SettingList usedSettings(Excerpt& excerpt, const Design& design) {
    std::set<std::string> used = {"name"};
    for (const Condition& condition : design.conditions) {
        for (const std::string& key : excerptKeysFor(condition.source)) used.insert(key);
    }
    if (design.method == Method::Hazard) used.insert("hazard");
    SettingList settings = excerpt.describe();
    std::erase_if(settings, [&](const Setting& setting) { return !used.contains(setting.key); });
    return settings;
}

SettingList usedSettings(Condition& condition, const Design& design) {
    return design.method == Method::Staircase ? condition.describe() : without(condition.describe(), {"level"});
}

Condition withValuesUsed(Condition condition) {
    DisturbSettings& disturb = condition.pipeline.disturb;
    if (disturb.mechanism == "ar") disturb.epsilon = perSampleEpsilon(disturb);
    return condition;
}

double levelOf(Condition condition) {
    if (condition.level) return *condition.level;
    if (condition.source != Source::Replay || condition.view == ReplayView::Original) return std::nan("");
    DisturbSettings disturb = withValuesUsed(condition).pipeline.disturb;
    const Json level = only(disturb.describe(), {mechanismNamed(disturb.mechanism).settingKeys.front()})[0].value();
    return level.is_number() ? level.get<double>() : std::nan("");
}

std::string levelName(const Design& design) {
    const Condition& last = design.conditions.back();
    return last.level ? "level" : mechanismNamed(last.pipeline.disturb.mechanism).settingKeys.front();
}

SettingList Scale::describe() {
    return {
        Setting("name", &name, "Name", "Used in the results."),
        Setting("question", &question, "Question", "Asked in every trial.").multiline(),
        Setting("slider", &slider, "Slider", "In place of a button for each point."),
        Setting("points", &points, "Points", "Up to 11 as buttons. 101 from 0 makes the usual slider.")
            .between(2, maxSliderPoints),
        Setting("first", &first, "Numbered from", "The value of the lowest point.").between(-1000, 1000),
        Setting("lowest", &lowest, "Lowest means", "Shown at the lowest point, unless there are labels."),
        Setting("highest", &highest, "Highest means", "Shown at the highest point, unless there are labels."),
        Setting("labels", &labels, "Labels", "One to a line, from the lowest: for every point, or along a slider.")
            .multiline(),
    };
}

SettingList Block::describe() {
    return {
        Setting("name", &name, "Name", "Used in the results."),
        Setting("introduction", &introduction, "Introduction", "Stands above the grid.").multiline(),
        Setting("items", &items, "Items", "The grid's rows, one to a line.").multiline(),
        Setting("options", &options, "Options", "The grid's columns, one to a line.").multiline(),
        Setting("first", &first, "First option scores", "Each further option scores 1 more.").between(-1000, 1000),
        Setting(
            "subscales", &subscales, "Subscales",
            "One to a line, as in: Nausea = 9.54 * (1 + 6 + 7r). The numbers in brackets are items; r reverses one.")
            .multiline(),
        Setting("asked", enumTarget(&asked), "Asked", "With both, the report gives the change.")
            .oneOf({"before", "after", "both"}),
        Setting("required", &required, "Required", "Participants must answer every item."),
    };
}

SettingList Question::describe() {
    const SettingList all = {
        Setting("name", &name, "Name", "Used in the results."),
        Setting("text", &text, "Question", "As participants read it.").multiline(),
        Setting("kind", enumTarget(&kind), "Answer", "What participants enter.").oneOf({"choice", "number", "text"}),
        Setting("options", &options, "Options", "One to a line.").multiline(),
        Setting("lowest", &lowest, "Lowest", "A smaller number is refused.").between(-1e9, 1e9),
        Setting("highest", &highest, "Highest", "A larger number is refused.").between(-1e9, 1e9),
        Setting("asked", enumTarget(&asked), "Asked", "Before or after the trials.").oneOf({"before", "after"}),
        Setting("required", &required, "Required", "Participants cannot skip it."),
    };
    if (kind == QuestionKind::Number) return without(all, {"options"});
    return without(kind == QuestionKind::Choice ? all : without(all, {"options"}), {"lowest", "highest"});
}

SettingList Design::describe() {
    return {
        Setting("title", &title, "Title", "Heads the consent page and the report."),
        Setting("language", &language, "Language",
                "Of all that participants read. For another code, such as ar, give the wording yourself.")
            .suggesting(shippedLanguages()),
        Setting("method", enumTarget(&method), "Method",
                "Choose between two clips, rate one, rate one against the first condition (degradation, comparison), "
                "look out for a hazard, or find a threshold.")
            .oneOf({"pairs", "ratings", "degradation", "comparison", "hazard", "staircase"}),
        Setting("presentation", enumTarget(&presentation), "Two clips play", "Together, or one after the other.")
            .oneOf({"side-by-side", "sequence"}),
        Setting("hidden_reference", &hiddenReference, "Hidden reference", "Report DMOS against the first condition."),
        Setting("pairing", enumTarget(&pairing), "Pairing", "Every pair of conditions, or each against the first.")
            .oneOf({"all", "with-first"}),
        Setting("choice_question", &choiceQuestion, "Question", "Asked of each pair."),
        Setting("chosen", enumTarget(&chosen), "The chosen clip is", "What that question asks participants to pick.")
            .oneOf({"worse", "better"}),
        Setting("repeats", &repeats, "Rounds", "How often each trial is shown. Sides swap from round to round.")
            .between(1, 20),
        Setting("staircase_trials", &staircaseTrials, "Staircase length", "For each participant.")
            .in("trials")
            .between(10, 400),
        Setting("attention_checks", &attentionChecks, "Attention checks", "Extra trials that dictate their answer.")
            .between(0, 20),
        Setting("practice_trials", &practiceTrials, "Practice trials", "Stored, but not analysed.").between(0, 20),
        Setting("break_every", &breakEvery, "Break every", "0 offers no breaks.").in("trials").between(0, maxTrials),
        Setting("replay_limit", &replayLimit, "Replays allowed", "In each trial.").between(0, 99),
        Setting("gap_seconds", &gapSeconds, "Grey gap", "Before each showing.").in("s").between(0, 10),
        Setting("clip_seconds", &clipSeconds, "Clip length", "The same for all clips.").in("s").between(0.02, 120),
        Setting("width", &width, "Clip width", "Shown pixel for pixel if it fits.").in("px").between(32, 3840),
        Setting("height", &height, "Clip height", "Shown pixel for pixel if it fits.").in("px").between(32, 2160),
        Setting("fps", &framesPerSecond, "Frame rate", "At most the display's rate.").in("frames/s").between(1, 240),
        Setting("viewing_distance", &viewingDistanceCm, "Viewing distance",
                "From the eyes to the screen, for the report.")
            .in("cm")
            .between(1, 2000),
        Setting("seed", &seed, "Seed", "For the order of trials and their sides."),
        Setting("consent", &consent, "Consent", "Nothing is stored until a participant agrees to this.").multiline(),
        Setting("instructions", &instructions, "Instructions", "Shown before the first trial.").multiline(),
    };
}

SettingList Design::describeRelevant() {
    std::vector<std::string> unused;
    const auto dropUnless = [&](bool used, std::initializer_list<const char*> keys) {
        if (!used) unused.insert(unused.end(), keys.begin(), keys.end());
    };
    dropUnless(showsTwo(), {"presentation"});
    dropUnless(asksChoice(), {"choice_question", "chosen"});
    dropUnless(method == Method::Pairs, {"pairing"});
    dropUnless(method == Method::Ratings, {"hidden_reference"});
    dropUnless(method == Method::Staircase, {"staircase_trials"});
    dropUnless(method != Method::Staircase && method != Method::Hazard, {"repeats"});
    dropUnless(method != Method::Hazard, {"replay_limit", "attention_checks"});
    return without(describe(), unused);
}

}  // namespace sightline::study
