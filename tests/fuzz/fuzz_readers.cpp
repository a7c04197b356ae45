// libFuzzer's entry to the readers that we wrote. SIGHTLINE_READER chooses one; without it, they are listed.

#include <QCoreApplication>
#include <QTemporaryDir>
#include <fstream>

#include "core/base/error.h"
#include "core/files/files.h"
#include "core/files/json.h"
#include "learning/plugins/onnx_network.h"
#include "learning/policies/onnx_export.h"
#include "learning/training/run_folder.h"
#include "learning/training/train.h"
#include "privacy/compensate/view_case.h"
#include "privacy/defence/calibrate.h"
#include "privacy/recording/kinds/file_kind.h"
#include "privacy/recording/layouts.h"
#include "privacy/recording/synthetic_walker.h"
#include "scene/geometry/primitives.h"
#include "scene/import/model_import.h"
#include "scene/project/examples.h"
#include "scene/project/model_export.h"
#include "scene/project/project_file.h"
#include "scene/tracks/track_table.h"
#include "scene/visibility/occlusion.h"
#include "study/analysis/analysis.h"
#include "study/analysis/simulation.h"
#include "study/clips/clip_file.h"
#include "study/design/design_file.h"
#include "study/import/answer_import.h"
#include "tests/study/small_study.h"

namespace sightline {
namespace {

using Path = std::filesystem::path;

struct Reader {
    std::string file;
    /// Writes a valid file to start from.
    void (*writeSample)(const Path& file);
    /// Reads it, and uses what it holds as the product would.
    void (*read)(const Path& file);
};

void writeSampleRun(const Path& file) {
    TrainSettings settings;
    settings.steps = 1;
    settings.federation.devices = 2;
    TrainOptions options;
    options.folder = file.parent_path();
    train(settings, options);
}

void writeSampleCameras(const Path& file) {
    const Json camera = {{"width", 8},
                         {"height", 6},
                         {"fx", 9},
                         {"fy", 9},
                         {"cx", 3.5},
                         {"cy", 2.5},
                         {"world_from_camera", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}};
    writeFileAtomically(file, toText({{"depth_scale", 0.001}, {"source", camera}, {"target", camera}}));
}

void writeSampleClip(const Path& file) {
    study::ClipWriter writer(file, {8, 6}, 2);
    for (const int grey : {40, 200}) writer.add(cv::Mat4b(6, 8, cv::Vec4b::all(grey)));
    writer.finish();
}

Recording sampleRecording() {
    return makeRecording("walk", syntheticWalk(0.1));
}

template <FileKind (*Kind)()>
void writeSampleOfKind(const Path& file) {
    Recording walk = sampleRecording();
    walk.files.front().format.mapping.time = "2";
    writeFileAtomically(file, Kind().write(walk.trajectory, walk.files.front()));
}

void readAnyRecording(const Path& file) {
    summarize(readRecording(file, ReadSettings{.rateHz = 10}.mapping()).trajectory);
}

const std::map<std::string, Reader> readers{
    {"bsor", {"walk.bsor", writeSampleOfKind<bsorKind>, readAnyRecording}},
    {"bvh", {"walk.bvh", writeSampleOfKind<bvhKind>, readAnyRecording}},
    {"kitti-poses", {"walk.txt", writeSampleOfKind<kittiKind>, readAnyRecording}},
    {"motive", {"walk.csv", writeSampleOfKind<motiveKind>, readAnyRecording}},
    {"gltf",
     {"box.glb", [](const Path& file) { writeFileAtomically(file, toGlb({{unitBox()}})); },
      [](const Path& file) { importModel(file); }}},
    {"onnx",
     {"policy.onnx", [](const Path& file) { writeFileAtomically(file, toOnnx(readLearnedPolicy("shipped"))); },
      [](const Path& file) { static_cast<void>(OnnxNetwork(file).run(OnnxValue::Zero(2, 88))); }}},
    {"tracks",
     {"tracks.csv",
      [](const Path& file) {
          writeFileAtomically(file, "time,id,class,x,y\n0,1,car,0,0\n1,1,car,1,0\n0,2,pedestrian,3,1\n");
      },
      [](const Path& file) { importTrackTable(file, ""); }}},
    {"answers",
     {"answers.csv", [](const Path& file) { writeFileAtomically(file, "participant,condition,rating\n1,a,3\n"); },
      [](const Path& file) {
          study::ImportSettings settings;
          settings.files = {file};
          settings.chosen = "better";
          study::analyse(study::importAnswers(settings).study);
      }}},
    {"project",
     {"scene.json",
      [](const Path& file) {
          Scene scene = crossingExample();
          scene.users[0].path.push_back({2, {1, 1.6, 1}, {}});
          writeProject(file, scene);
      },
      [](const Path& file) { measureOcclusion(sceneAt(readProject(file), 1), Measure::Both); }}},
    {"recording",
     {"walk.csv",
      [](const Path& file) {
          const Recording walk = sampleRecording();
          writeRecordingFile(file, walk.trajectory, walk.files.front());
      },
      [](const Path& file) { summarize(readRecording(file).trajectory); }}},
    {"mapping",
     {"mapping.json", [](const Path& file) { saveMapping(file, sampleRecording().files.front().format.mapping); },
      [](const Path& file) { loadMapping(file); }}},
    {"calibration",
     {"calibration.json", [](const Path& file) { saveCalibration(file, {}); },
      [](const Path& file) { loadCalibration(file); }}},
    {"cameras",
     {"case.json", writeSampleCameras,
      [](const Path& file) {
          double metresPerUnit = 0;
          parseViewCase(readFile(file, megabyte), file, metresPerUnit);
      }}},
    {"run", {"run.json", writeSampleRun, [](const Path& file) { readRunSettings(file.parent_path()); }}},
    {"checkpoint",
     {"checkpoint.bin", writeSampleRun,
      [](const Path& file) { summarise(readCheckpoint(file.parent_path()).state.history); }}},
    {"policy", {policyFileName, writeSampleRun, [](const Path& file) { readLearnedPolicy(file); }}},
    {"design",
     {"design.json",
      [](const Path& file) { writeFileAtomically(file, toText(study::designToJson(study::templateNamed("paper")))); },
      [](const Path& file) { study::problemsOf(study::readDesignFile(file)); }}},
    {"study",
     {"study/study.sqlite",
      [](const Path& file) {
          const Path empty = file.parent_path().parent_path() / "empty";
          study::makeStudy(empty, study::smallDesign());
          study::createStudy(file.parent_path(), study::simulate(study::loadStudy(empty), {3, {}}));
      },
      [](const Path& file) { study::analyse(study::loadStudy(file.parent_path())); }}},
    {"clip", {"one.clip", writeSampleClip, [](const Path& file) {
                  study::ClipReader clip(file);
                  cv::Mat4b frame;
                  for (int i = 0; i < clip.frames(); ++i) clip.read(i, frame);
              }}}};

const Reader* chosenReader = nullptr;
Path inputFile;

}  // namespace
}  // namespace sightline

/// The first argument is the corpus folder, which gets the sample.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    using namespace sightline;
    static const QCoreApplication application(*argc, *argv);
    const auto reader = readers.find(qgetenv("SIGHTLINE_READER").toStdString());
    if (reader == readers.end() || *argc < 2) {
        for (const auto& each : readers) std::puts(each.first.c_str());
        std::exit(0);
    }
    static const QTemporaryDir scratch;
    chosenReader = &reader->second;
    inputFile = Path(scratch.path().toStdString()) / chosenReader->file;
    chosenReader->writeSample(inputFile);
    if (const Path corpus = (*argv)[1]; is_directory(corpus)) {
        copy_file(inputFile, corpus / "sample", std::filesystem::copy_options::overwrite_existing);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace sightline;
    std::ofstream(inputFile, std::ios::binary).write(bytes, static_cast<std::streamsize>(size));
    try {
        chosenReader->read(inputFile);
    } catch (const InputError&) {
        // A clear refusal is the right answer to bad input. Any other exception is a finding.
    }
    return 0;
}
