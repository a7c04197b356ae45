#include "app/study/study_commands.h"
#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "study/clips/recipe.h"
#include "study/clips/render_clips.h"
#include "study/design/design_file.h"
#include "study/design/templates.h"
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

}  // namespace

Json newCommand(Invocation& invocation) {
    std::filesystem::path folder;
    std::filesystem::path file;
    std::string name = templateNames().front();
    Design design;
    const SettingList settings =
        SettingList{folderSetting(&folder),
                    Setting("template", &name, "Template", "What to start from.").oneOf(templateNames()),
                    designFileSetting(&file)} +
        design.describe();
    invocation.parse(settings);
    if (invocation.gave("template") && !file.empty()) throw InputError("give --template or --from, not both");
    design = file.empty() ? templateNamed(name) : readDesignFile(file);
    invocation.parse(settings);
    requireRunnable(design, file.empty() ? folder : file);
    createStudy(folder, design);
    return overviewOf(folder);
}

Json designCommand(Invocation& invocation) {
    std::filesystem::path folder;
    std::filesystem::path file;
    std::filesystem::path out;
    Design design;
    const SettingList settings = SettingList{folderSetting(&folder), designFileSetting(&file),
                                             Setting("out", &out, "Output", "Write the design to this file.")} +
                                 design.describe();
    invocation.parse(settings);
    invocation.claim(out);
    const Design stored = loadStudyFor(folder, "").design;
    design = file.empty() ? stored : readDesignFile(file);
    invocation.parse(settings);
    if (!isSameDesign(design, stored)) {
        requireRunnable(design, file.empty() ? folder : file);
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

Json renderCommand(Invocation& invocation) {
    std::filesystem::path folder;
    invocation.parse({folderSetting(&folder)});
    const Stopwatch stopwatch;
    const int rendered = renderClips(folder, clipSources(), invocation.progress());
    return {{"rendered", rendered}, {"seconds", stopwatch.seconds()}};
}

}  // namespace sightline::study
