#include <QProcess>

#include "learning/policies/learned_policy.h"
#include "learning/scenarios/scenario.h"
#include "scene/project/examples.h"
#include "scene/project/project_file.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

const Words troubledRun = {"train", "--steps",   "120000", "--devices", "5", "--fog-nodes", "3", "--buffer",
                           "256",   "--dropout", "0.1",    "--lagging", "1", "--seed",      "7", "--json"};

void startProgram(QProcess& process, const std::string& program, const Words& arguments) {
    QStringList list;
    for (const std::string& word : arguments) list.append(QString::fromStdString(word));
    process.start(QString::fromStdString(program), list);
}

/// The policy and the metrics.
std::string resultsIn(const std::filesystem::path& run) {
    return readFile(run / "policy.json", megabyte) + readFile(run / "metrics.csv", megabyte);
}

bool refusedWith(const Words& arguments, const std::string& cause) {
    const test::CommandResult result = test::runSightline(arguments);
    if (result.err.find(cause) == std::string::npos) qWarning("%s", result.err.c_str());
    return result.exitCode == 2 && result.err.find(cause) != std::string::npos;
}

}  // namespace

class OutputSecurityCommandsTest : public QObject {
    Q_OBJECT

    test::Scratch scratch_;
    const std::filesystem::path unbroken_ = scratch_ / "unbroken";

private slots:
    void initTestCase() {
        const Json result = test::runSightline(troubledRun + Words{"--out", unbroken_}).json();
        QVERIFY(result["reward_last"] > result["reward_first"]);
        QVERIFY(result["missed_exchanges"] > 0);
        QCOMPARE_NEAR(result["steps"].get<double>(), 108'000, 8000);
    }

    void aTrainedPolicyHalvesTheWorstUsersCover() {
        const std::string run = scratch_ / "art";
        (void)test::runSightline(
            {"train", "--scenario", "community-art", "--preset", "quick", "--steps", "250000", "--out", run, "--json"})
            .json();
        const Words evaluate = {"evaluate", "--scenario", "community-art", "--episodes",
                                "10",       "--no-guard", "--json",        "--policy"};
        const Json learned = test::runSightline(evaluate + Words{run}).json();
        const Json none = test::runSightline(evaluate + Words{"none"}).json();
        QVERIFY(learned["cover_worst_user"].get<double>() < none["cover_worst_user"].get<double>() / 2);
        QVERIFY(learned["kept"] > 0.7);
        for (const char* key : {"cover", "cover_peak", "displacement_deg", "jitter_deg", "decide_ms"})
            QVERIFY(learned[key].is_number());
    }

    void aKilledRunResumesToTheSameResult() {
        const std::filesystem::path run = scratch_ / "killed";
        QProcess process;
        startProgram(process, test::executable(), troubledRun + Words{"--out", run, "--threads", "1"});
        QTRY_VERIFY_WITH_TIMEOUT(exists(run / "metrics.csv"), 120'000);
        process.kill();
        process.waitForFinished();
        QVERIFY(resultsIn(run) != resultsIn(unbroken_));
        QCOMPARE(test::runSightline({"train", "--resume", "--out", run}).exitCode, 0);
        QVERIFY(resultsIn(run) == resultsIn(unbroken_));
    }

    void withoutAFolderEachRunGetsANewOne() {
        const test::Scratch folder;
        const auto before = std::filesystem::current_path();
        const auto restore = qScopeGuard([&] { current_path(before); });
        current_path(folder.path());
        for (const std::string name : {"run-1", "run-2"}) {
            QCOMPARE(test::runSightline({"train", "--steps", "1000", "--json"}).json()["run"].get<std::string>(), name);
            QVERIFY(exists(folder / name / "policy.json"));
        }
        QCOMPARE(test::runSightline({"train", "--resume"}).exitCode, 2);
    }

    void mpiRanksGiveTheSameResult() {
        const std::filesystem::path run = scratch_ / "mpi";
        const Words onLoopback = {"--allow-run-as-root",
                                  "--oversubscribe",
                                  "--host",
                                  "localhost:2",
                                  "-n",
                                  "2",
                                  "--mca",
                                  "pml",
                                  "ob1",
                                  "--mca",
                                  "btl",
                                  "tcp,self",
                                  "--mca",
                                  "btl_tcp_if_include",
                                  "lo",
                                  "--mca",
                                  "oob_tcp_if_include",
                                  "lo",
                                  "--mca",
                                  "mpi_yield_when_idle",
                                  "1"};
        QProcess process;
        startProgram(process, "mpirun", onLoopback + Words{test::executable()} + troubledRun + Words{"--out", run});
        QVERIFY(process.waitForFinished(300'000));
        QVERIFY2(process.exitCode() == 0, process.readAllStandardError());
        QCOMPARE(Json::parse(process.readAllStandardOutput().toStdString())["ranks"].get<int>(), 2);
        QVERIFY(resultsIn(run) == resultsIn(unbroken_));
    }

    void neverSpoilsARun() {
        const std::string before = resultsIn(unbroken_);
        QVERIFY(refusedWith({"train", "--out", unbroken_}, "already holds a run"));
        QVERIFY(refusedWith({"train", "--out", unbroken_, "--resume", "--seed", "8"}, "this run has --seed 7"));
        QVERIFY(refusedWith({"train", "--out", unbroken_, "--overwrite", "--batch", "5000"}, "does not fit"));
        QVERIFY(
            refusedWith({"train", "--out", unbroken_, "--overwrite", "--scenario", "windscreen"}, "is not a scenario"));
        QVERIFY(refusedWith({"train", "--out", unbroken_, "--overwrite", "--devices", "4096", "--hidden-units", "1024"},
                            "GB"));
        QVERIFY(resultsIn(unbroken_) == before);

        const std::filesystem::path damaged = scratch_ / "damaged";
        copy(unbroken_, damaged);
        std::string bytes = readFile(damaged / "checkpoint.bin", 64 * megabyte);
        bytes[bytes.size() / 2] ^= 1;
        writeFileAtomically(damaged / "checkpoint.bin", bytes);
        QVERIFY(refusedWith({"train", "--out", damaged, "--resume"}, "checkpoint.bin: it is damaged"));
    }

    void aProjectIsAScenario() {
        const std::filesystem::path project = scratch_ / "crossing.json";
        Scene scene = crossingExample();
        writeProject(project, scene);
        const Json both = test::runSightline({"evaluate", "--scenario", project, "--variation", "0", "--episodes", "1",
                                              "--no-guard", "--policy", "none,shipped", "--json"})
                              .json()["policies"];
        QVERIFY(both[0]["cover_peak"] > 0.5 && both[1]["cover_peak"] < 0.01);

        const Words train = {"train",    "--scenario", project.string() + ",messages",
                             "--preset", "paper",      "--steps",
                             "800",      "--out",      scratch_ / "own"};
        QCOMPARE(test::runSightline(train).exitCode, 0);
        QCOMPARE(readLearnedPolicy(scratch_ / "own").shape.widths, (std::vector{88, 128, 128, 128, 5}));
        scene.objects.pop_back();
        writeProject(project, scene);
        QVERIFY(refusedWith(train + Words{"--resume"}, "has changed"));
        scene.holograms.clear();
        writeProject(project, scene);
        QVERIFY(refusedWith({"evaluate", "--scenario", project}, "at least one user and one hologram"));
    }

    void importedTracksAreEvaluatedUnderANamedPerception() {
        const std::string table = scratch_ / "tracks.csv";
        const std::string project = scratch_ / "tracks.json";
        writeFileAtomically(table, "time,id,class,x,y\n0,1,car,0,0\n5,1,car,0,20\n0,2,van,0,15\n5,2,van,0,35\n");
        const Json imported = test::runSightline({"import-tracks", table, "--out", project, "--json"}).json();
        QVERIFY(imported["objects"] == 1 && imported["seconds"] == 5);
        const Words evaluate = {"evaluate", "--scenario", project, "--episodes", "1", "--no-guard", "--json"};
        const Json none = test::runSightline(evaluate + Words{"--policy", "none"}).json();
        const Json shipped = test::runSightline(evaluate + Words{"--perception", "typical"}).json();
        QVERIFY(none["perception"] == "perfect" && none["cover"] > 0.3 && none["half_hidden_seconds"] > 1);
        QVERIFY(shipped["perception"] == "typical" && shipped["latency"] == 0.2 && shipped["cover"] < 0.03);
        QVERIFY(refusedWith(evaluate + Words{"--perception", "recorded"}, "no recorded detections"));
    }

    /// tests/benchmarks/output_security/onnx_check.py runs the model in onnxruntime.
    void exportsEveryWeightToOnnx() {
        const std::filesystem::path file = scratch_ / "policy.onnx";
        QCOMPARE(test::runSightline({"export-policy", "--policy", unbroken_, "--out", file}).exitCode, 0);
        const std::string model = readFile(file, megabyte);
        const LearnedPolicy policy = readLearnedPolicy(unbroken_);
        for (const Layer& layer : layersOf(policy.shape)) {
            const auto* weights = reinterpret_cast<const char*>(&policy.parameters[layer.weights]);
            QVERIFY(model.find(weights, 0, sizeof(float) * layer.inputs * layer.outputs) != std::string::npos);
        }
        QVERIFY(refusedWith({"export-policy", "--policy", unbroken_, "--out", unbroken_ / "policy.json"},
                            "must end in .onnx"));
    }

    void plotsWhatTheMetricsHold() {
        const std::filesystem::path run = scratch_ / "short";
        const Json trained =
            test::runSightline({"train", "--steps", "4096", "--devices", "2", "--out", run, "--json"}).json();
        QCOMPARE(test::runSightline({"plot-runs", run, "--out", scratch_ / "plots", "--json"}).json()["plots"].size(),
                 11);
        const QString table = QString::fromStdString(readFile(scratch_ / "plots/reward-per-step.csv", megabyte));
        QCOMPARE_NEAR(table.trimmed().section('\n', -1).section(',', 2, 2).toDouble(),
                      trained["reward_last"].get<double>(), 0.05);
        QVERIFY(refusedWith({"plot-runs", scratch_ / "plots", "--out", scratch_ / "plots"}, "run.json"));
    }

    void anExportedEpisodeMeasuresTheSame() {
        const std::string project = scratch_ / "episode.json";
        const Words evaluate = {"evaluate", "--policy", "none", "--no-guard", "--episodes", "1", "--json"};
        for (int seed = 0; seed < 8; ++seed) {
            const Words episode = {"--scenario", seed < 4 ? scenarioNames()[seed] : "community-art",
                                   "--seed",     std::to_string(seed),
                                   "--threats",  "all"};
            QCOMPARE(test::runSightline(Words{"export-episode", "--out", project} + episode).exitCode, 0);
            const Json drawn = test::runSightline(evaluate + episode).json();
            const Json saved = test::runSightline(evaluate + Words{"--scenario", project, "--variation", "0"}).json();
            QVERIFY(drawn["cover"] > 0.1);
            QCOMPARE_NEAR(saved["cover"].get<double>(), drawn["cover"].get<double>(), 1e-3);
        }
    }

    void reproducesEveryFigure() {
        const std::filesystem::path folder = scratch_ / "figures";
        const Json result = test::runSightline({"reproduce-output-security", "--seeds", "2", "--steps", "1600",
                                                "--episodes", "1", "--out", folder, "--json"})
                                .json();
        constexpr int trainedArms = 7;
        constexpr int measuredFindings = 6;
        constexpr int trainingFindings = 4;
        const Json& findings = result.at("findings");
        QCOMPARE(findings.size(), trainedArms * (measuredFindings + trainingFindings) + measuredFindings);
        for (const Json& row : findings) {
            // Two seeds resample to either one alone, or to their mean.
            QCOMPARE_NEAR(row.at("mean"), (row.at("low").get<double>() + row.at("high").get<double>()) / 2, 1e-9);
        }
        QVERIFY(std::ranges::count_if(findings, [](const Json& row) { return row["low"] < row["high"]; }) > 30);
        for (const char* file :
             {"table.csv", "fig3-own-scene.png", "fig4-alone-and-federated.png", "fig5-loss-paper.pdf",
              "fig6-reward-quick.csv", "fig7-single-view.png", "fig8-multi-view.png"}) {
            QVERIFY2(exists(folder / file), file);
        }
    }
};

SIGHTLINE_TEST(OutputSecurityCommandsTest)

}  // namespace sightline

#include "output_security_commands_test.moc"
