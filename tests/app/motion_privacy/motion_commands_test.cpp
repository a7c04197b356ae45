#include <QProcess>
#include <csignal>

#include "privacy/recording/synthetic_walker.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

const std::string identifyingTable =
    "T,Headp_x,Headp_y,Headp_z,Headq_x,Headq_y,Headq_z,Headq_w,Eye_orix,ntp_time,Pid\n"
    "100.5,1.25,1.75,3.25,0.1,0.2,0.3,0.927,1.25,1673440853,4711\n"
    "100.6,1.25,nan,3.25,0.1,0.2,0.3,0.927,1.25,1673440854,4711\n"
    "100.7,1.25,1.75,4.25,0.1,0.2,0.3,0.927,1.25,1673440855,4711\n";

}  // namespace

class MotionCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void inspectsInAGermanLocale() {
        const test::Scratch scratch;
        writeFileAtomically(scratch / "a.csv", identifyingTable);
        qputenv("LC_ALL", "de_DE.UTF-8");
        const test::CommandResult run = test::runSightline({"inspect", scratch / "a.csv", "--json"});
        qunsetenv("LC_ALL");
        const Json result = run.json();
        QCOMPARE(result["poses"].get<int>(), 3);
        QCOMPARE(result["devices"].get<int>(), 1);
        QCOMPARE(result["incomplete_rows"].get<int>(), 1);
        QCOMPARE_NEAR(result["rate_hz"], 10, 1e-6);
        QCOMPARE_NEAR(result["head_path_m"], 1, 1e-9);
    }

    void releasesOnlyTimeFromZeroAndPoses() {
        const test::Scratch scratch;
        writeFileAtomically(scratch / "a.csv", identifyingTable);
        const Json cost = test::runSightline({"disturb", scratch / "a.csv", "--out", scratch / "b.csv", "--seed",
                                              "987654321", "--json"})
                              .json();
        QVERIFY(cost["head_offset_m"] > 0.01 && cost["hand_offset_m"].is_null());
        const std::string released = readFile(scratch / "b.csv", megabyte);
        QVERIFY(released.starts_with("T,Headp_x,Headp_y,Headp_z,Headq_x,Headq_y,Headq_z,Headq_w\n0.000000,"));
        QVERIFY(released.find("nan") == std::string::npos);
        QVERIFY(test::runSightline({"disturb", "-", "--keep-gaps"}, identifyingTable)
                    .out.find("\n0.100000,nan,nan,nan,nan,nan,nan,nan\n") != std::string::npos);
        QCOMPARE(std::ranges::count(released, ','), 4 * 7);
        QCOMPARE(test::runSightline({"disturb", "-", "--seed", "987654321"}, identifyingTable).out, released);
    }

    void answersEachRowOfAStreamBeforeTheNext() {
        QProcess filter;
        filter.start(test::executable().c_str(), {"disturb", "-"});
        for (const QByteArray& line : QByteArray::fromStdString(identifyingTable).trimmed().split('\n')) {
            filter.write(line + "\n");
            QTRY_VERIFY_WITH_TIMEOUT(filter.canReadLine(), 30'000);
            QCOMPARE(filter.readLine().count(','), 7);
        }
        filter.write("broken\n");
        QVERIFY(filter.waitForFinished());
        QCOMPARE(filter.exitCode(), 2);
        QVERIFY(filter.readAllStandardError().contains("line 5"));
    }

    void anIdleStreamStopsWhenInterrupted() {
        QProcess filter;
        filter.start(test::executable().c_str(), {"disturb", "-"});
        filter.write(identifyingTable.c_str());
        QTRY_VERIFY_WITH_TIMEOUT(filter.canReadLine(), 30'000);
        kill(static_cast<pid_t>(filter.processId()), SIGINT);
        QVERIFY(filter.waitForFinished());
        QCOMPARE(filter.exitCode(), 130);
    }

    void auditsAMechanismAndThenItsRelease() {
        const test::Scratch scratch;
        const std::string raw = scratch / "raw";
        writeDataset(raw, syntheticPopulation(6, 2, 15));
        const Json audit =
            test::runSightline({"audit", raw, "--quick", "--seeds", "2", "--out", scratch / "audit", "--json"}).json();
        QCOMPARE(audit["people"].get<int>(), 6);
        QVERIFY(audit["released"]["strongest"] < audit["raw"]["strongest"] &&
                audit["released"]["eer"] > audit["raw"]["eer"]);
        QVERIFY(readFile(scratch / "audit/windows-2.csv", megabyte).find("informed,2,Synthetic1_0,") !=
                std::string::npos);
        QVERIFY(readFile(scratch / "audit/roc.pdf", megabyte).starts_with("%PDF"));

        const Json release = test::runSightline({"release", raw, "--out", scratch / "out", "--quick", "--json"}).json();
        QCOMPARE(release["recordings"].get<int>(), 12);
        QVERIFY(release["head_offset_m"] > 0.05 && release["goal_bits_per_second"] > 10);
        // The key and the manifest are found, so the informed attacker is tried too.
        const Json again =
            test::runSightline({"audit", raw, "--released", scratch / "out", "--quick", "--json"}).json();
        QCOMPARE(again["released"]["attackers"].size(), audit["released"]["attackers"].size());
    }

    void neverOverwritesItsInput() {
        const test::Scratch scratch;
        writeFileAtomically(scratch / "raw/a.csv", identifyingTable);
        std::filesystem::create_directory_symlink(scratch / "raw", scratch / "alias");
        for (const auto& [input, out] :
             {std::pair("raw/a.csv", "raw/a.csv"), {"raw/a.csv", "alias"}, {"raw", "alias"}, {"raw", "raw/released"}}) {
            QCOMPARE(test::runSightline({"disturb", scratch / input, "--out", scratch / out}).exitCode, 2);
        }
        QCOMPARE(readFile(scratch / "raw/a.csv", megabyte), identifyingTable);
    }

    void attacksAReleasedFolder() {
        const test::Scratch scratch;
        const std::string raw = scratch / "raw";
        const std::string released = scratch / "released";
        QCOMPARE(test::runSightline({"synthesize", "--out", raw, "--people", "6", "--seconds", "15"}).exitCode, 0);
        const Json cost = test::runSightline({"disturb", raw, "--out", released, "--mechanism", "ar", "--epsilon",
                                              "0.3", "--seed", "1", "--json"})
                              .json();
        QCOMPARE(cost["epsilon_per_sample"].get<double>(), 0.3);
        const Json adaptive = test::runSightline({"attack", released, "--attacker", "forest", "--json"}).json();
        const Json oblivious =
            test::runSightline({"attack", released, "--train-on", raw, "--attacker", "forest", "--json"}).json();
        QCOMPARE_NEAR(adaptive["chance"], 1.0 / 6, 1e-9);
        QVERIFY(adaptive["within"].get<double>() > oblivious["within"].get<double>() + 0.2);
        QVERIFY(adaptive["across_interval"][0] <= adaptive["across"] &&
                adaptive["across"] <= adaptive["across_interval"][1]);
        const Json strongest = test::runSightline({"attack", released, "--json"}).json();
        QVERIFY(strongest["across_vote"] > adaptive["across_vote"] && strongest["within"] >= adaptive["within"]);
    }

    void reproducesTheExperimentsAsTablesAndFigures() {
        const test::Scratch scratch;
        writeDataset(scratch / "raw", syntheticPopulation(4, 2, 8));
        writeFileAtomically(scratch / "heights.csv", "id,height\n0,1.69\n1,1.58\n2,1.76\n3,1.65\n");
        const Json result =
            test::runSightline({"reproduce-privacy", scratch / "raw", "--out", scratch / "out", "--attackers", "forest",
                                "--heights", scratch / "heights.csv", "--json"})
                .json();
        QCOMPARE(result["reidentification"][0]["across"].get<double>(),
                 test::runSightline({"attack", scratch / "raw", "--attacker", "forest", "--json"})
                     .json()["across"]
                     .get<double>());
        QVERIFY(result["height"][0]["averaged_error_m"] < 0.03);
        QCOMPARE(std::ranges::count(readFile(scratch / "out/reidentification.csv", megabyte), '\n'),
                 std::ssize(result["reidentification"]) + 1);
        QVERIFY(readFile(scratch / "out/forest-within-epsilon.pdf", megabyte).starts_with("%PDF"));
    }
};

SIGHTLINE_TEST(MotionCommandsTest)

}  // namespace sightline

#include "motion_commands_test.moc"
