#include <QApplication>

#include "app/study/study_commands.h"
#include "core/base/error.h"
#include "study/analysis/simulation.h"
#include "study/clips/render_clips.h"
#include "study/import/answer_import.h"
#include "study/report/export.h"
#include "study/report/narrative.h"
#include "study/store/store.h"
#include "widgets/common/qt_text.h"
#include "widgets/study/participant/participant_window.h"
#include "widgets/study/study_figures.h"

namespace sightline::study {

Json runCommand(Invocation& invocation) {
    std::filesystem::path folder;
    std::string code;
    std::string exitCode;
    bool preview = false;
    invocation.parse({folderSetting(&folder),
                      Setting("resume", &code, "Resume", "Go on with the participant who has this code."),
                      Setting("exit_code", &exitCode, "Exit code", "Keep the window up until this is typed."),
                      Setting("preview", &preview, "Preview", "Go through the study without storing anything.")});
    if (preview && !code.empty()) throw InputError("give --preview or --resume, not both");
    requireReady(folder, invocation.progress());
    if (!preview && !isFrozen(folder)) invocation.warn(freezeWarning);
    ParticipantWindow window(preview ? Session::preview(folder) : Session(folder, code), qString(exitCode));
    window.present();
    QTimer interrupt;
    interrupt.callOnTimeout([&] {
        if (invocation.progress().isCancelled()) QApplication::exit();
    });
    interrupt.start(200);
    QApplication::exec();
    invocation.progress().throwIfCancelled();
    const Session& session = window.session();
    return {{"participant", session.code()},
            {"answered", session.position()},
            {"finished", session.stage() == Session::Stage::Finished}};
}

Json withdrawCommand(Invocation& invocation) {
    std::filesystem::path folder;
    std::string code;
    invocation.parse(
        {folderSetting(&folder), Setting("code", &code, "Code", "The participant's.").positional().required()});
    withdraw(folder, code);
    return {{"erased", normalCode(code)}, {"note", withdrawalReach}};
}

Json mergeCommand(Invocation& invocation) {
    std::filesystem::path folder;
    std::vector<std::string> copies;
    invocation.parse(
        {folderSetting(&folder),
         Setting("copies", &copies, "Copies", "Copies of its folder. They are only read.").positional().required()});
    Json merged = Json::array();
    for (const std::string& copy : copies) {
        const MergeResult result = merge(folder, copy);
        if (!result.conflicts.empty()) invocation.warn(copy + ": " + conflictWarning(result));
        merged.push_back({{"copy", copy},
                          {"added", result.added},
                          {"continued", result.continued},
                          {"erased", result.erased},
                          {"conflicts", result.conflicts}});
    }
    return {{"merged", merged}};
}

Json simulateCommand(Invocation& invocation) {
    std::filesystem::path folder;
    std::filesystem::path out;
    SimulationSettings settings;
    invocation.parse(SettingList{folderSetting(&folder),
                                 Setting("out", &out, "Output", "The folder of the new, simulated study.").required()} +
                     settings.describe());
    const Study study = loadStudyFor(folder, "");
    requireRunnable(study.design, folder);
    createStudy(out, simulate(study, settings));
    return {{"simulated", true}, {"notice", simulatedNotice}, {"participants", settings.participants}};
}

Json importCommand(Invocation& invocation) {
    std::filesystem::path out;
    ImportSettings settings;
    invocation.parse(settings.describe() +
                     SettingList{Setting("out", &out, "Output", "The new study's folder.").required()});
    const ImportedStudy made = importAnswers(settings, invocation.progress());
    createStudy(out, made.study);
    const Design& design = made.study.design;
    std::size_t trials = 0;
    for (const Participant& each : made.study.participants) trials += each.answers.size();
    return {{"participants", made.study.participants.size()},
            {"trials", trials},
            {"conditions", design.conditions.size()},
            {"excerpts", design.excerpts.size()},
            {"notes", made.notes}};
}

Json analyseCommand(Invocation& invocation) {
    std::filesystem::path folder;
    AnalysisSettings settings;
    invocation.parse(SettingList{folderSetting(&folder)} + settings.describe());
    const Study study = loadStudy(folder);
    const Analysis analysis = analyse(study, settings, invocation.progress());
    if (invocation.wantsJson()) return resultsToJson(study, analysis);
    fmt::print("{}", resultsToText(study, analysis));
    return {};
}

Json exportCommand(Invocation& invocation) {
    std::filesystem::path folder;
    std::filesystem::path out;
    AnalysisSettings settings;
    invocation.parse(SettingList{folderSetting(&folder),
                                 Setting("out", &out, "Output", "The folder to write; STUDY/results if not given.")} +
                     settings.describe());
    if (out.empty()) out = resultsFolder(folder);
    const Study study = loadStudy(folder);
    const Analysis analysis = analyse(study, settings, invocation.progress().part(0, 0.3));
    const std::vector<NamedFigure> figures = figuresOf(study, analysis);
    std::vector<DrawnFigure> drawn;
    while (drawNextFile(figures, drawn)) invocation.progress().throwIfCancelled();
    exportResults(study, analysis, drawn, out, invocation.outputRule().overwrite, invocation.progress().part(0.7, 1));
    return {{"simulated", study.simulated}, {"report", (out / "report.html").string()}, {"figures", drawn.size()}};
}

}  // namespace sightline::study
