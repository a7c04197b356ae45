#include <QString>

#include "app/output_security/commands.h"
#include "core/base/error.h"
#include "core/files/files.h"
#include "learning/evaluation/evaluate.h"
#include "learning/policies/observation.h"
#include "learning/policies/onnx_export.h"
#include "learning/training/training_figures.h"
#include "scene/project/project_file.h"
#include "widgets/common/figure_export.h"

namespace sightline {

Json plotRunsCommand(Invocation& invocation) {
    std::vector<std::string> folders;
    std::filesystem::path out;
    invocation.parse(
        {Setting("runs", &folders, "Runs", "Run folders to overlay. The first is also plotted by device and by term.")
             .positional()
             .required(),
         Setting("out", &out, "Folder", "Where the plots go.").folder().required()});
    if (folders.empty()) throw InputError("give at least one run's folder");
    std::vector<RunHistory> runs;
    std::ranges::transform(folders, std::back_inserter(runs), readRunHistory);
    OutputFolder plots(out, invocation.outputRule());
    Json names = Json::array();
    for (const Figure& figure : trainingFigures(runs, runs.front())) {
        const std::string name = QString::fromStdString(figure.title).toLower().replace(' ', '-').toStdString();
        saveFigureInAllFormats(figure, plots.draft() / name);
        names.push_back(name);
    }
    plots.commit();
    return {{"folder", out.string()}, {"plots", names}};
}

Json exportEpisodeCommand(Invocation& invocation) {
    EvaluateSettings settings;
    int number = 1;
    std::filesystem::path out;
    invocation.parse(
        only(settings.describe(), {"scenario", "seed", "threats", "variation"}) +
        SettingList{episodeSetting(&number), Setting("out", &out, "File", "The project to write.").required()});
    if (lowerExtension(out) != ".json") throw InputError(out, "the name must end in .json");
    invocation.claim(out);
    Scene scene = evaluationEpisode(loadScenarios(settings.scenarios, settings.variation), settings, number - 1).scene;
    // Someone who circles may pass a whole turn, which a project cannot hold.
    const auto wrapYaw = [](Entity& entity) {
        entity.angles.yaw = std::remainder(entity.angles.yaw, 360);
        for (Waypoint& point : entity.path) point.angles.yaw = std::remainder(point.angles.yaw, 360);
    };
    std::ranges::for_each(scene.users, wrapYaw);
    std::ranges::for_each(scene.holograms, wrapYaw);
    writeProject(out, scene);
    return {{"file", out.string()}, {"seconds", scene.duration()}};
}

Json exportPolicyCommand(Invocation& invocation) {
    std::filesystem::path source = "shipped";
    std::filesystem::path out;
    invocation.parse({Setting("policy", &source, "Policy",
                              "A run's folder, a policy file, or one of shipped's networks: shipped or shipped-wary."),
                      Setting("out", &out, "File", "The .onnx file to write.").required()});
    if (lowerExtension(out) != ".onnx") throw InputError(out, "the name must end in .onnx");
    invocation.claim(out);
    const LearnedPolicy policy = readLearnedPolicy(source);
    writeFileAtomically(out, toOnnx(policy));
    return {{"file", out.string()},
            {"inputs", policy.shape.inputs()},
            {"outputs", actionSize},
            {"parameters", policy.parameters.size()}};
}

}  // namespace sightline
