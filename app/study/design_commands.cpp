#include "app/study/study_commands.h"
#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "study/analysis/power.h"
#include "study/clips/recipe.h"
#include "study/clips/render_clips.h"
#include "study/design/design_file.h"
#include "study/design/questionnaire.h"
#include "study/design/templates.h"
#include "study/design/wording.h"
#include "study/report/export.h"
#include "study/store/store.h"

namespace sightline::study {
namespace {

Json overviewOf(const std::filesystem::path& folder) {
    const Study study = loadStudy(folder);
    return {{"title", study.design.title},
            {"simulated", study.simulated},
            {"trials", trialCount(study.design)},
            {"practice_trials", study.design.practiceTrials},
            {"minutes", std::ceil(expectedMinutes(study.design))},
            {"clips", study.design.clipCount()},
            {"expected_gigabytes", expectedGigabytes(study.design)},
            {"clips_to_render", clipsToRender(folder, study).size()},
            {"frozen", !study.participants.empty()},
            {"participants", tableToJson(rosterTable(study))}};
}

Setting designFileSetting(std::filesystem::path* file) {
    return {"from", file, "Design file", "Take the design from this JSON file, as study design --out writes it."};
}

Setting sicknessSetting(bool* wanted) {
    return {"ssq", wanted, "Sickness questionnaire",
            "Add the Simulator Sickness Questionnaire, before and after the trials."};
}

/// What follows from the flags, once they have been laid over the design.
void completeDesign(Design& design, const Invocation& invocation, bool wantsSickness) {
    const Block sickness = sicknessQuestionnaire(design.language);
    if (wantsSickness && std::ranges::count(design.blocks, sickness.name, &Block::name) == 0)
        design.blocks.push_back(sickness);
    if (invocation.gave("language")) translateTemplateTexts(design);
}

}  // namespace

Json newCommand(Invocation& invocation) {
    std::filesystem::path folder;
    std::filesystem::path file;
    std::filesystem::path videos;
    bool wantsSickness = false;
    std::string name = templateNames().front();
    Design design;
    const SettingList settings =
        SettingList{folderSetting(&folder),
                    Setting("template", &name, "Template", "What to start from.").oneOf(templateNames()),
                    designFileSetting(&file),
                    Setting("videos", &videos, "Videos",
                            "Rate the videos in this folder, which has a sub-folder for each condition.")
                        .folder(),
                    sicknessSetting(&wantsSickness)} +
        design.describe();
    invocation.parse(settings);
    if (std::ranges::count(std::array{invocation.gave("template"), !file.empty(), !videos.empty()}, true) > 1) {
        throw InputError("give only one of --template, --from and --videos");
    }
    design = !videos.empty() ? designForVideos(videos, invocation.progress())
             : file.empty()  ? templateNamed(name)
                             : readDesignFile(file);
    invocation.parse(settings);
    completeDesign(design, invocation, wantsSickness);
    requireRunnable(design, file.empty() ? folder : file);
    checkVideos(design, invocation.progress());
    createStudy(folder, design);
    return overviewOf(folder);
}

Json designCommand(Invocation& invocation) {
    std::filesystem::path folder;
    std::filesystem::path file;
    std::filesystem::path out;
    bool wantsSickness = false;
    Design design;
    const SettingList settings =
        SettingList{folderSetting(&folder), designFileSetting(&file), sicknessSetting(&wantsSickness),
                    Setting("out", &out, "Output", "Write the design to this file.")} +
        design.describe();
    invocation.parse(settings);
    invocation.claim(out);
    const Design stored = loadStudyFor(folder, "").design;
    design = file.empty() ? stored : readDesignFile(file);
    invocation.parse(settings);
    completeDesign(design, invocation, wantsSickness);
    if (!isSameDesign(design, stored)) {
        requireRunnable(design, file.empty() ? folder : file);
        checkVideos(design, invocation.progress());
        saveDesign(folder, design);
    }
    if (out.empty()) return designToJson(design);
    writeJsonFile(out, designToJson(design));
    return {{"written", out.string()}};
}

Json duplicateCommand(Invocation& invocation) {
    std::filesystem::path folder;
    std::filesystem::path out;
    invocation.parse({folderSetting(&folder), Setting("out", &out, "Output", "The new study's folder.").required()});
    duplicateStudy(folder, out, invocation.progress());
    return overviewOf(out);
}

Json showCommand(Invocation& invocation) {
    std::filesystem::path folder;
    invocation.parse({folderSetting(&folder)});
    for (const std::string& problem : problemsOf(loadStudyFor(folder, "").design)) invocation.warn(problem);
    return overviewOf(folder);
}

Json powerCommand(Invocation& invocation) {
    std::filesystem::path folder;
    PowerSettings settings;
    invocation.parse(SettingList{folderSetting(&folder)} + settings.describe());
    const Power power = estimatePower(loadStudyFor(folder, "").design, settings, invocation.progress());
    const auto count = [](std::optional<int> needed) { return needed ? Json(*needed) : Json(); };
    Json result = {{"success", power.success},
                   {"participants", power.planned.participants},
                   {"power_any", power.planned.any},
                   {"power_all", power.planned.all},
                   {"needed_for_any", count(power.neededForAny)},
                   {"needed_for_all", count(power.neededForAll)}};
    if (!invocation.wantsJson()) return result;
    for (const PowerPoint& point : power.curve) {
        result["curve"].push_back({{"participants", point.participants}, {"any", point.any}, {"all", point.all}});
    }
    return result;
}

Json wordingCommand(Invocation& invocation) {
    std::filesystem::path folder;
    std::filesystem::path out;
    invocation.parse({folderSetting(&folder), Setting("out", &out, "Output", "The design file to write.").required()});
    invocation.claim(out);
    Design design = loadStudyFor(folder, "").design;
    for (const std::string& key : phraseKeys()) design.wording.emplace(key, shippedPhrase(key, design.language));
    writeJsonFile(out, designToJson(design));
    return {{"written", out.string()}};
}

Json renderCommand(Invocation& invocation) {
    std::filesystem::path folder;
    invocation.parse({folderSetting(&folder)});
    const Stopwatch stopwatch;
    const int rendered = renderClips(folder, clipSources(), invocation.progress());
    return {{"rendered", rendered}, {"seconds", stopwatch.seconds()}};
}

}  // namespace sightline::study
