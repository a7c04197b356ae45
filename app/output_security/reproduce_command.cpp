#include <opencv2/imgproc.hpp>

#include "app/output_security/commands.h"
#include "core/pictures/image_file.h"
#include "core/tables/csv_writer.h"
#include "learning/evaluation/evaluate.h"
#include "learning/reproduction/reproduction.h"
#include "learning/training/training_figures.h"
#include "scene/project/examples.h"
#include "scene/visibility/user_picture.h"
#include "widgets/common/figure_export.h"

namespace sightline {
namespace {

const Arm& armNamed(const std::vector<Arm>& arms, const std::string& name) {
    return *std::ranges::find(arms, name, &Arm::name);
}

void saveSideBySide(const std::filesystem::path& file, const cv::Mat3b& left, const cv::Mat3b& right) {
    const int height = std::min(left.rows, right.rows);
    const auto middle = [&](const cv::Mat3b& view) {
        return view.rowRange((view.rows - height) / 2, (view.rows + height) / 2);
    };
    cv::Mat both;
    cv::hconcat(std::vector<cv::Mat>{middle(left), cv::Mat3b(height, 8, cv::Vec3b::all(255)), middle(right)}, both);
    writePng(file, both);
}

/// Always from the first seed and the first episode: no picture is chosen for how it looks.
void savePictures(const std::vector<Arm>& arms, const std::filesystem::path& folder) {
    const auto policyOf = [&](const std::string& arm) {
        return arm == "none" ? loadPolicy(arm) : asOutputPolicy(armNamed(arms, arm).runs.front().policy);
    };
    const auto viewOf = [](const Scene& scene, int user) {
        return renderUserView(scene, user, 640, {.markHidden = true});
    };
    const auto midway = [&](const std::string& scenario, const std::string& arm) {
        const Episode episode = evaluationEpisode(loadScenarios({scenario}, 0), {}, 0);
        return viewOf(Playback(policyOf(arm), {.guard = false}).show(episode.scene, episode.ticks * tickSeconds / 2),
                      0);
    };
    saveSideBySide(folder / "fig2-no-policy.png", midway("windshield", "none"), midway("navigation", "none"));
    saveSideBySide(folder / "fig3-own-scene.png", midway("windshield", "none"), midway("windshield", "alone"));
    saveSideBySide(folder / "fig4-alone-and-federated.png", midway("navigation", "alone"),
                   midway("navigation", "federated"));
    for (const auto& [file, arm] :
         {std::pair{"fig7-single-view.png", "single-view"}, {"fig8-multi-view.png", "federated"}}) {
        const Scene settled = settledScene(crossingExample(), policyOf(arm));
        saveSideBySide(folder / file, viewOf(settled, 0), viewOf(settled, 1));
    }
}

void saveCurves(const std::vector<Arm>& arms, const std::filesystem::path& folder) {
    for (const Preset preset : {Preset::Quick, Preset::Paper}) {
        std::vector<RunHistory> runs;
        for (const Arm& arm : arms) {
            if (arm.settings.preset != preset || !(arm.name.ends_with("federated") || arm.name.ends_with("alone")))
                continue;
            for (const TrainResult& run : arm.runs) runs.push_back({arm.name, arm.settings, run.history});
        }
        const std::string suffix = preset == Preset::Paper ? "-paper" : "-quick";
        const RecordMetric firstDeviceLoss = [](const ExchangeRecord& record) {
            return record.device == 0 ? record.valueLoss : NAN;
        };
        Figure loss = overlayFigure(runs, "Value loss on the windshield device", firstDeviceLoss);
        loss.logY = true;
        saveFigureInAllFormats(loss, folder / ("fig5-loss" + suffix));
        std::erase_if(runs, [](const RunHistory& run) { return run.name.ends_with("alone"); });
        saveFigureInAllFormats(overlayFigure(runs, "Reward per step", &ExchangeRecord::reward),
                               folder / ("fig6-reward" + suffix));
    }
}

}  // namespace

Json reproduceOutputSecurityCommand(Invocation& invocation) {
    std::filesystem::path folder;
    ArReproductionSettings settings;
    invocation.parse(
        SettingList{Setting("out", &folder, "Folder", "Where the pictures, curves and table go.").folder().required()} +
        settings.describe());
    OutputFolder results(folder, invocation.outputRule());
    const std::filesystem::path tableFile = results.file("table.csv");
    const std::vector<Arm> arms = reproduce(settings, invocation.progress());

    CsvWriter table({"arm", "finding", "mean", "low", "high"});
    Json rows = Json::array();
    for (const Arm& arm : arms) {
        for (const auto& [name, value] : arm.findings) {
            table.text(arm.name).text(name).number(value.value).number(value.low).number(value.high).endRow();
            rows.push_back({{"arm", arm.name},
                            {"finding", name},
                            {"mean", value.value},
                            {"low", value.low},
                            {"high", value.high}});
        }
    }
    table.save(tableFile);
    savePictures(arms, results.draft());
    saveCurves(arms, results.draft());
    results.commit();
    return {{"seeds", settings.seeds}, {"findings", rows}};
}

}  // namespace sightline
