#include "app/python/engine/recordings.h"
#include "core/pictures/image_file.h"
#include "privacy/compensate/view_case.h"
#include "privacy/quality/flip.h"
#include "privacy/quality/quality.h"
#include "privacy/recording/synthetic_walker.h"
#include "privacy/replay/replay_scores.h"

namespace sightline::python {
namespace {

cv::Mat4b pictureOf(const py::object& given, const char* name, const Shape& shape = {-1, -1, 3}) {
    const py::object type = py::module_::import("numpy").attr("asarray")(given).attr("dtype");
    if (!type.equal(py::str("uint8"))) throw InputError(std::string(name) + ": expected uint8");
    const Array pixels(given, "uint8", shape, name);
    if (pixels.items<uchar>().empty()) throw InputError(std::string(name) + ": is empty");
    return withAlpha(cv::Mat3b(pixels.size(0), pixels.size(1), pixels.items<cv::Vec3b>().data()));
}

template <double (*Score)(const cv::Mat4b&, const cv::Mat4b&), int SmallestSide>
double scorePicture(const py::object& reference, const py::object& picture) {
    const cv::Mat4b truth = pictureOf(reference, "reference");
    const cv::Mat4b other = pictureOf(picture, "picture", {truth.rows, truth.cols, 3});
    if (std::min(truth.rows, truth.cols) < SmallestSide) throw InputError("the pictures are too small for this score");
    const py::gil_scoped_release unlocked;
    return Score(truth, other);
}

py::object compensatePicture(const py::object& color, const py::object& depth, const std::string& cameras) {
    double metresPerUnit = 0;
    ViewCase view = parseViewCase(cameras, "the cameras", metresPerUnit);
    const Camera& source = view.source.camera;
    view.source.color = pictureOf(color, "color", {source.height, source.width, 3});
    const Array metres(depth, "float32", {source.height, source.width}, "depth");
    view.source.depth = cv::Mat1f(source.height, source.width, metres.items<float>().data()).clone();
    cv::Mat3b result;
    {
        const py::gil_scoped_release unlocked;
        view.source.depth.setTo(0, view.source.depth < 0);
        result = withoutAlpha(compensate(prepareFrame(view.source), view.target).color);
    }
    return arrayOf(result.data, "uint8", {result.rows, result.cols, 3});
}

struct ReplayKeywords {
    ReplaySettings replay;
    FrameChoice choice;

    SettingList describe() { return without(replay.describe(), {"file", "mapping"}) + choice.describe(); }
};

py::object replayRecording(const py::object& given, const py::object& defence, const py::dict& keywords) {
    ReplayKeywords settings;
    assign(settings.describe(), keywords);
    const Recording truth = given.is_none() ? makeRecording("", syntheticWalk()) : recordingOf(given);
    settings.replay.recording = truth.name;
    std::optional<Trajectory> released;
    if (!defence.is_none()) released = callDefence(defence, truth, settings.replay.disturb.seed.value_or(0));
    Json report;
    runInterruptibly([&](const Progress& progress) {
        WorldRenderer renderer = loadRenderer(settings.replay, progress);
        Replay replay = released ? Replay(settings.replay, truth.trajectory, *released, std::move(renderer))
                                 : Replay(settings.replay, truth.trajectory, std::move(renderer));
        report = toJson(
            replay, scoreReplay(replay, settings.choice.runsOf(replay), {.flip = true, .trueHands = true}, progress));
    });
    report["synthetic"] = given.is_none();
    if (released) report["mechanism"] = "own";
    return python::toPython(report);
}

}  // namespace

void bindPictures(py::module_& module) {
    module.def("psnr", scorePicture<psnr, 1>);
    module.def("ssim", scorePicture<ssim, ssimWindow>);
    module.def("flip", scorePicture<flip, 1>);
    module.def("compensate", compensatePicture);
    module.def("replay", replayRecording);
    module.attr("replay_settings") = describeSettings(ReplayKeywords().describe());
}

}  // namespace sightline::python
