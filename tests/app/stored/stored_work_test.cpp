// Work as earlier releases stored it, beside what they printed for it. version-1.tar.xz is synthetic.
#include <QProcess>

#include "learning/training/run_folder.h"
#include "privacy/defence/calibrate.h"
#include "privacy/sweep/sweep_store.h"
#include "study/clips/clip_file.h"
#include "study/clips/recipe.h"
#include "study/clips/render_clips.h"
#include "study/design/design_file.h"
#include "study/store/store.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

/// Every value in `then` is in `now`, which may hold more.
void verifyStillHolds(const Json& now, const Json& then, double tolerance) {
    const Json values = then.flatten();
    QVERIFY(values.size() > 5);
    for (const auto& item : values.items()) {
        const Json::json_pointer place(item.key());
        QVERIFY2(now.contains(place), item.key().c_str());
        const bool near = item.value().is_number() && now[place].is_number() &&
                          std::abs(now[place].get<double>() - item.value().get<double>()) <= tolerance;
        const bool bothEmpty = item.value().is_null() && now[place].empty();
        QVERIFY2(near || bothEmpty || now[place] == item.value(), (item.key() + " is " + toText(now[place])).c_str());
    }
}

Json storedJson(const std::filesystem::path& file) {
    return JsonNode::read(file).json();
}

void verifyProject(const std::filesystem::path& work) {
    const Json now = test::runSightline({"occlusion", work / "project/street.json", "--json"}).json();
    const Json then = storedJson(work / "project-occlusion.json");
    QVERIFY(!then.at("in_sight").empty());
    for (const Json& row : then.at("in_sight")) {
        const Json& rows = now.at("in_sight");
        const auto same = std::find_if(rows.begin(), rows.end(), [&](const Json& other) {
            return other["user"] == row["user"] && other["object"] == row["object"] &&
                   std::abs(other["visible_area"].get<double>() / row["visible_area"].get<double>() - 1) < 0.05;
        });
        QVERIFY2(same != rows.end(), toText(row).c_str());
        verifyStillHolds(*same, row, 0.005);
    }
}

void verifyRuns(const std::filesystem::path& work) {
    for (const char* name : {"run", "run-unfinished"}) {
        const std::filesystem::path run = work / name;
        const std::vector<ExchangeRecord> history = readCheckpoint(run).state.history;
        const QStringList rows = QString::fromStdString(readFile(run / "metrics.csv", 16 * megabyte)).split('\n');
        QVERIFY(!history.empty() && std::ssize(history) < rows.size());
        for (std::size_t i = 0; i < history.size(); ++i) {
            const QStringList cells = rows[static_cast<int>(i) + 1].split(',');
            QCOMPARE(history[i].device + 1, cells[1].toInt());
            QCOMPARE(history[i].steps, cells[3].toInt());
            QCOMPARE(history[i].reward, cells[4].toFloat());
            QCOMPARE(history[i].entropy, cells.back().toFloat());
        }
    }
    const std::filesystem::path run = work / "run-unfinished";
    const std::vector<ExchangeRecord> before = readCheckpoint(run).state.history;
    std::vector<std::string> words = {"train", "--out", run, "--resume", "--json"};
    const QString command = QString::fromStdString(storedJson(run / "run.json")["command"]);
    for (const QString& word : command.split(' ').mid(2)) words.push_back(word.toStdString());
    QVERIFY(test::runSightline(words).json()["steps"] >= readRunSettings(run).steps);
    const std::vector<ExchangeRecord> after = readCheckpoint(run).state.history;
    QVERIFY(after.size() > before.size());
    QCOMPARE(after[before.size() - 1].valueLoss, before.back().valueLoss);
}

void verifyStudies(const std::filesystem::path& work) {
    verifyStillHolds(test::runSightline({"study", "analyse", work / "study-simulated", "--json"}).json(),
                     storedJson(work / "study-analysis.json"), 1e-6);
    const std::filesystem::path folder = work / "study-rendered";
    study::requireReady(folder);
    const study::Study stored = study::loadStudyFor(folder, "");
    QCOMPARE(stored.clips.size(), 12);
    for (const study::Clip& clip : stored.clips) {
        study::ClipReader reader(study::clipFile(folder, clip.recipe));
        cv::Mat4b frame;
        reader.read(reader.frames() - 1, frame);
        QVERIFY(cv::mean(frame)[0] > 10);
    }
    Json design = storedJson(work / "design.json");
    design.erase("version");
    verifyStillHolds(study::designToJson(study::readDesignFile(work / "design.json")), design, 0);
}

void verifyPrivacyFiles(const std::filesystem::path& work) {
    verifyStillHolds(toJson(readSweep(work / "sweep").rows), storedJson(work / "sweep/sweep.json")["rows"], 0);
    const Json calibration = storedJson(work / "calibration.json");
    QCOMPARE(loadCalibration(work / "calibration.json").eyeHeight, calibration["eye_height"].get<double>());
    Json mapping = storedJson(work / "mapping.json");
    mapping.erase("version");
    saveMapping(work / "mapping-again.json", loadMapping(work / "mapping.json"));
    verifyStillHolds(storedJson(work / "mapping-again.json"), mapping, 0);
}

void verifyOpensWhole(const std::filesystem::path& archive, const test::Scratch& work) {
    QCOMPARE(QProcess::execute("tar", {"-xf", archive.c_str(), "-C", work.path().c_str()}), 0);
    for (const auto verify : {verifyProject, verifyRuns, verifyStudies, verifyPrivacyFiles}) verify(work.path());
}

}  // namespace

class StoredWorkTest : public QObject {
    Q_OBJECT

private slots:
    void version1OpensWhole() {
        const test::Scratch work;
        verifyOpensWhole(test::sourceFolder() / "tests/app/stored/version-1.tar.xz", work);
        const Json now =
            test::runSightline({"evaluate", "--policy", work / "run", "--scenario", work / "project/street.json",
                                "--variation", "0", "--episodes", "1", "--no-guard", "--json"})
                .json();
        const Json then = storedJson(work / "run-evaluation.json");
        QCOMPARE_NEAR(now["displacement_deg"], then["displacement_deg"], 0.05);
    }

    void theReleasedSamplesOpenWhole() {
        REQUIRE_SHARED_DATA("../released");
        const test::Scratch work;
        verifyOpensWhole(test::sharedData() / "../released/063c676.tar.xz", work);
        const Json now = test::runSightline({"evaluate", "--policy", work / "run", "--scenario", "windshield",
                                             "--episodes", "20", "--no-guard", "--json"})
                             .json();
        const Json then = storedJson(work / "run-evaluation.json");
        QCOMPARE_NEAR(now["cover"], then["cover"], 0.001);
        QCOMPARE_NEAR(now["kept"], then["kept"], 0.01);
    }
};

SIGHTLINE_TEST(StoredWorkTest)

}  // namespace sightline

#include "stored_work_test.moc"
