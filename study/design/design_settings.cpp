#include <fmt/format.h>

#include <set>

#include "core/files/json.h"
#include "study/design/design.h"

namespace sightline::study {
namespace {

const std::vector<std::string> placeKeys = {"world", "file", "floor", "world_scale", "world_origin", "mapping"};

/// Those that decide how `view` looks, wherever it is shown.
SettingList pipelineSettings(ReplaySettings& pipeline, ReplayView view) {
    if (view == ReplayView::Original) return only(pipeline.describe(), {"fov"});
    const SettingList disturbing = without(pipeline.disturb.describeRelevant(), {"floor", "floors", "seed"});
    if (view == ReplayView::Disturbed) return disturbing + only(pipeline.describe(), {"fov"});
    std::vector<std::string> elsewhere = placeKeys;
    elsewhere.insert(elsewhere.end(), {"size", "fps"});
    for (const Setting& setting : pipeline.disturb.describe()) elsewhere.push_back(setting.key);
    return disturbing + without(pipeline.describe(), elsewhere);
}

void copyValues(const SettingList& from, const SettingList& to) {
    for (const Setting& setting : from) only(to, {setting.key}).front().setValue(setting.value());
}

}  // namespace

SettingList Condition::describe() {
    const SettingList common = {
        Setting("name", &name, "Name", "Used in the results. Participants never see it."),
        Setting("source", enumTarget(&source), "Source", "Where this condition's clips come from.")
            .oneOf({"replay", "ar", "video"}),
    };
    if (source == Source::Video) {
        return common + SettingList{Setting("video", &video, "Video file",
                                            "Any file that ffmpeg reads. {excerpt} stands for the excerpt's name.")};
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
    SettingList settings = excerpt.describe();
    std::erase_if(settings, [&](const Setting& setting) { return !used.contains(setting.key); });
    return settings;
}

SettingList Scale::describe() {
    return {
        Setting("name", &name, "Name", "Used in the results."),
        Setting("question", &question, "Question", "Asked in every trial.").multiline(),
        Setting("lowest", &lowest, "1 means", "Shown beside the lowest rating."),
        Setting("highest", &highest, "5 means", "Shown beside the highest rating."),
    };
}

SettingList Question::describe() {
    const SettingList all = {
        Setting("name", &name, "Name", "Used in the results."),
        Setting("text", &text, "Question", "As participants read it.").multiline(),
        Setting("kind", enumTarget(&kind), "Answer", "What participants enter.").oneOf({"choice", "number", "text"}),
        Setting("options", &options, "Options", "One to a line.").multiline(),
        Setting("asked", enumTarget(&asked), "Asked", "Before or after the trials.").oneOf({"before", "after"}),
        Setting("required", &required, "Required", "Participants cannot skip it."),
    };
    return kind == QuestionKind::Choice ? all : without(all, {"options"});
}

SettingList Design::describe() {
    return {
        Setting("title", &title, "Title", "Heads the consent page and the report."),
        Setting("method", enumTarget(&method), "Method", "Compare two clips side by side, or rate one at a time.")
            .oneOf({"pairs", "ratings"}),
        Setting("pairing", enumTarget(&pairing), "Pairing", "Every pair of conditions, or each against the first.")
            .oneOf({"all", "with-first"}),
        Setting("choice_question", &choiceQuestion, "Question", "Asked of each pair."),
        Setting("chosen", enumTarget(&chosen), "The chosen clip is", "What that question asks participants to pick.")
            .oneOf({"worse", "better"}),
        Setting("repeats", &repeats, "Rounds", "How often each trial is shown. Sides swap from round to round.")
            .between(1, 20),
        Setting("practice_trials", &practiceTrials, "Practice trials", "Stored, but not analysed.").between(0, 20),
        Setting("break_every", &breakEvery, "Break every", "0 offers no breaks.").in("trials").between(0, maxTrials),
        Setting("replay_limit", &replayLimit, "Replays allowed", "In each trial.").between(0, 99),
        Setting("gap_seconds", &gapSeconds, "Grey gap", "Before each showing.").in("s").between(0, 10),
        Setting("clip_seconds", &clipSeconds, "Clip length", "The same for all clips.").in("s").between(0.02, 120),
        Setting("width", &width, "Clip width", "Shown pixel for pixel if it fits.").in("px").between(32, 3840),
        Setting("height", &height, "Clip height", "Shown pixel for pixel if it fits.").in("px").between(32, 2160),
        Setting("fps", &framesPerSecond, "Frame rate", "At most the display's rate.").in("frames/s").between(1, 240),
        Setting("seed", &seed, "Seed", "For the order of trials and their sides."),
        Setting("consent", &consent, "Consent", "Nothing is stored until a participant agrees to this.").multiline(),
        Setting("instructions", &instructions, "Instructions", "Shown before the first trial.").multiline(),
    };
}

}  // namespace sightline::study
