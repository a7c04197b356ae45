#include <fmt/format.h>

#include "privacy/recording/kinds/file_kind.h"
#include "privacy/recording/recording_folder.h"
#include "privacy/recording/synthetic_walker.h"
#include "tests/privacy/recording/recording_checks.h"

namespace sightline {

class UntidyRecordingsTest : public QObject {
    Q_OBJECT

    const std::string header_ = "T,Headp_x,Headp_y,Headp_z,Headq_x,Headq_y,Headq_z,Headq_w\n";

    /// The head's x counts the rows.
    static std::string rowsAt(const std::vector<double>& times) {
        std::string text;
        for (std::size_t row = 0; row < times.size(); ++row)
            text += fmt::format("{},{},1.6,0,0,0,0,1\n", times[row], row);
        return text;
    }

    static Recording readAs(const char* name, const std::string& text, const ReadSettings& settings = {}) {
        const test::Scratch scratch;
        writeFileAtomically(scratch / name, text);
        return readRecording(scratch / name, settings.mapping());
    }

    /// Each name's person and scene.
    static std::string labelled(const std::vector<std::string>& names, std::size_t index = 0) {
        const RecordingLabel label = labelsOf(names, "auto").at(index);
        return label.person + "|" + label.scene;
    }

    static std::vector<std::string> crossed(const char* pattern, const QStringList& people,
                                            const QStringList& sessions) {
        std::vector<std::string> names;
        for (const QString& person : people) {
            for (const QString& session : sessions)
                names.push_back(QString(pattern).arg(person, session).toStdString());
        }
        return names;
    }

private slots:
    void sortsAStrayRowAndSplitsAtARestart() {
        const Recording stray = readText(header_ + rowsAt({0, 1, 2, 3, 9, 4, 5, 6, 7}));
        QCOMPARE(headAt(stray, 8).position.x(), 4.0);
        QVERIFY(stray.notes.at(0).find("out of order") != std::string::npos);

        const test::Scratch scratch;
        writeFileAtomically(scratch / "in/a.csv",
                            header_ + rowsAt({5, 6, 7, 8}) + rowsAt({1, 2, 3}) + header_ + rowsAt({2.5, 2.75}));
        const Dataset runs = readDataset(scratch / "in");
        QCOMPARE(runs.recordings.size(), 3);
        QCOMPARE(runs.recordings[1].trajectory.seconds(), 2.0);
        writeDataset(scratch / "out", runs);
        QVERIFY(readDataset(scratch / "out").recordings.at(2).trajectory.samples ==
                runs.recordings[2].trajectory.samples);
    }

    void spreadsBurstsButKeepsPauses() {
        const Recording bursts = readText(header_ + rowsAt({0, 1e-6, 0.04, 0.040001, 0.08, 0.080001, 5, 5.000001}));
        QCOMPARE_NEAR(summarize(bursts.trajectory).rateHz, 50, 1e-6);
        QCOMPARE_NEAR(bursts.trajectory.samples[5].time, 0.1, 1e-9);
    }

    void obeysARowOfUnitsAndWritesItBack() {
        const Recording recording = readText(header_ + "[ms],cm,cm,cm,,,,\n0,0,160,0,0,0,0,1\n20,0,160,0,0,0,0,1\n");
        QCOMPARE(recording.trajectory.seconds(), 0.02);
        QCOMPARE(headAt(recording, 0).position.y(), 1.6);
        QVERIFY(readText(writePoseTable(recording.trajectory, recording.files[0])).trajectory.samples ==
                recording.trajectory.samples);
    }

    void stopsAtCentimetresUntilTheyAreNamed() {
        for (const bool withHands : {true, false}) {
            Trajectory walk = syntheticWalk(10);
            for (Sample& sample : walk.samples) {
                if (!withHands) sample.poses[LeftHand] = sample.poses[RightHand] = std::nullopt;
                for (std::optional<Pose>& pose : sample.poses) {
                    if (pose) pose->position *= 100;
                }
            }
            const std::string text = writePoseTable(walk, makeRecording("", walk).files[0]);
            QVERIFY_REFUSED(readText(text), "centimetres");
            QCOMPARE_NEAR(headAt(readAs("a.csv", text, {.lengthUnit = "cm"}), 0).position.y(), 1.58, 0.1);
        }
    }

    void dropsParkedDevicesButNotLevelOnes() {
        Trajectory walk = syntheticWalk(2);
        const Pose parked{{3, 0.05, 1}, toOrientation({90, 0, 0})};
        for (int row = 0; row < 10; ++row)
            walk.samples[row].poses[Head] = walk.samples[40 + row].poses[LeftHand] = parked;
        const auto incomplete = [](const Trajectory& poses) {
            return summarize(readText(writePoseTable(poses, makeRecording("", poses).files[0])).trajectory)
                .incompleteRows;
        };
        QCOMPARE(incomplete(walk), 20);
        for (Sample& sample : walk.samples) sample.poses = {Pose{{0, 1.6, 0}}, Pose{{-0.2, 1, 0}}, Pose{{0.2, 1, 0}}};
        QCOMPARE(incomplete(walk), 0);
    }

    void readsOtherLayoutsAlike() {
        // At (1, 1.6, −2) inside, a quarter turn to the right.
        const std::vector<std::pair<const char*, std::string>> files = {
            {"uxf.csv", "time,pos_x,pos_y,pos_z,rot_x,rot_y,rot_z\n0,1,1.6,2,0,90,0\n"},
            {"rack.csv",
             "delta_time_ms,head_pos_x,head_pos_y,head_pos_z,head_rot_x,head_rot_y,head_rot_z,head_rot_w\n0,100,160,"
             "200,0,0.7071068,0,0.7071068\n"},
            {"vicon.csv",
             "#timestamp [ns],p_RS_R_x [m],p_RS_R_y [m],p_RS_R_z [m],q_RS_w [],q_RS_x [],q_RS_y [],q_RS_z "
             "[]\n0,2,-1,1.6,0.7071068,0,0,-0.7071068\n"},
            {"kitti.txt", "0 0 1 1 0 1 0 -1.6 -1 0 0 2\n"},
            {"motive.csv",
             "Format Version,1.23,Rotation Type,Quaternion,Length Units,Millimeters\n\n,Type,Marker,Rigid Body,Rigid "
             "Body,Rigid Body,Rigid Body,Rigid Body,Rigid Body,Rigid Body\n"
             ",Name,m,Rig,Rig,Rig,Rig,Rig,Rig,Rig\n,,Position,Rotation,Rotation,Rotation,Rotation,Position,Position,"
             "Position\n"
             "Frame,Time (Seconds),X,X,Y,Z,W,X,Y,Z\n0,0,7,0,-0.7071068,0,0.7071068,1000,1600,-2000\n"},
            {"figure.bvh",
             "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 4 Xposition Yposition Zposition Yrotation\nJOINT "
             "Foot\n{\nOFFSET 0 -90 0\n}\n"
             "JOINT rig:Head\n{\nOFFSET 0 70 10\nCHANNELS 1 Xrotation\nEnd Site\n{\nOFFSET 0 10 "
             "0\n}\n}\n}\nMOTION\nFrames: 1\nFrame Time: 0.02\n-90 90 200 -90 0\n"}};
        for (const auto& [name, text] : files) {
            const Pose head = headAt(readAs(name, text, {.rateHz = 10}), 0);
            QVERIFY2(nearlyEqual(head.position, {1, 1.6, -2}), name);
            QVERIFY2(head.orientation.angularDistance(toOrientation({-90, 0, 0})) < 1e-6, name);
        }
        QVERIFY_REFUSED(readAs("kitti.txt", files[3].second), "--rate");
        QVERIFY_REFUSED(readAs("tum.txt", "1 2 3 0 0 0 1\n"), "seven columns where TUM has eight");
        QVERIFY_THROWS_EXCEPTION(UnknownLayout,
                                 readText("time,pos_x,pos_y,pos_z,rot_x,rot_y,rot_z,rot_w\n0,1,1,2,0,0,0,1\n"));
    }

    void writesWhatItReadsOfEveryKind() {
        Recording walk = makeRecording("", syntheticWalk(1));
        walk.trajectory.samples[7].poses[LeftHand].reset();
        walk.files[0].format.mapping.axes = "openxr";
        walk.files[0].format.mapping.time = "2";
        walk.files[0].metresPerUnit = 0.0254;
        for (const auto& [fileName, kind] :
             {std::pair("a.bsor", bsorKind()), {"a.bvh", bvhKind()}, {"a.csv", motiveKind()}}) {
            const char* name = fileName;
            const std::string bytes = kind.write(walk.trajectory, walk.files[0]);
            QVERIFY2(largestDifference(readAs(name, bytes).trajectory, walk.trajectory) < 1e-6, name);
            QVERIFY_REFUSED(readAs(name, bytes.substr(0, 150)), name);
        }
    }

    void findsPeopleAndSessionsInTheTree() {
        const QStringList codes = {"0P9C", "7H5I", "AQQP"};
        const QStringList many = {"ann", "bo", "cy", "di", "ed", "flo", "gus", "hal"};
        QCOMPARE(labelled(crossed("VRData/%1/%1_%2", codes, {"0_3", "0_0", "3_0", "3_3"})), "0P9C|0_3");
        QCOMPARE(labelled(crossed("%2/Trajectory/%2_%1", {"4", "5"}, {"City", "Nature", "Office"})), "4|City");
        QCOMPARE(labelled(crossed("%1_%2", many, {"1", "2"})), "ann|1");
        QCOMPARE(labelled(crossed("%2/%1", codes, {"before", "after"})), "0P9C|before");
        QCOMPARE(labelled(crossed("sub-%1_ses-%2_motion", {"01", "02"}, {"1", "2", "3"})), "sub-01|ses-1");
        QCOMPARE(labelled(crossed("%1/trial_%2", {"ann", "bo"}, {"1", "2", "3", "4"})), "ann|trial_1");
        QCOMPARE(labelled({"ann/2026-01-05", "ann/2026-01-07", "bo/2026-01-06", "bo/2026-01-09"}), "ann|2026-01-05");
        QCOMPARE(labelled({"ann", "bo"}, 1), "bo|");
        QVERIFY_REFUSED(labelled(crossed("%1/%2", codes, {"a", "b", "c"})), "--names");
    }

    void saysOnceWhatHoldsForManyFiles() {
        const test::Scratch scratch;
        for (int i = 0; i < 5; ++i) {
            writeFileAtomically(scratch / fmt::format("log{}.csv", i), "time,button\n0,start\n");
            writeFileAtomically(scratch / fmt::format("walk{}.csv", i), header_ + rowsAt({0, 0.2, 0.1}));
        }
        QCOMPARE(readDataset(scratch.path()).notes.size(), 2);
        std::filesystem::copy(scratch / "walk0.csv", scratch / "J\xFCrgen.csv");
        QVERIFY_REFUSED(readDataset(scratch.path()), "not UTF-8");
        std::filesystem::remove(scratch / "J\xFCrgen.csv");
    }

    void theSharedCasesGiveTheRightResult() {
        REQUIRE_SHARED_DATA("../cases");
        const auto read = [](const char* name) {
            return readRecording(test::sharedData() / "../cases/recordings" / name,
                                 ReadSettings{.rateHz = 50}.mapping());
        };
        for (const char* name : {"clean.csv", "uxf-semicolons.csv", "motive.csv", "rack.csv", "kitti-poses.txt",
                                 "units-row.csv", "one-swapped-row.csv", "bursts.csv"}) {
            const TrajectorySummary summary = summarize(read(name).trajectory);
            QVERIFY2(
                summary.poses == 300 && std::abs(summary.rateHz - 50) < 0.1 && std::abs(summary.headPath - 2.68) < 0.02,
                name);
        }
        QVERIFY_REFUSED(read("unity-vectors-decimal-comma.csv"), "Decimal commas");
        QVERIFY_REFUSED(read("tum-missing-column.txt"), "seven columns");
        QVERIFY_REFUSED(read("centimetres.csv"), "centimetres");
        QVERIFY((headAt(read("euroc-vicon.csv"), 0).orientation * Eigen::Vector3d::UnitY()).y() > 0.99);
        const TrajectorySummary replay = summarize(read("beat_saber.bsor").trajectory);
        QVERIFY(replay.poses == 900 && replay.devices.size() == 3);
    }

    void theCafeOpensAsDownloaded() {
        REQUIRE_SHARED_DATA("cafe");
        RecordingFolder folder(test::unpacked("cafe/cafe.tar.xz"));
        folder.label();
        QCOMPARE(folder.sources().size(), 140);
        QCOMPARE(folder.describePeople(), "35 people, such as 0P9C0 and 0YJK3, in 4 sessions, such as 0_0 and 0_3");
        std::atomic<int> onTheFloor = 0;
        const auto countLevel = [&](std::size_t, const Dataset& read) {
            for (const Sample& sample : read.recordings.at(0).trajectory.samples) {
                for (const std::optional<Pose>& pose : sample.poses)
                    onTheFloor += pose && pose->orientation.x() == 0 && pose->orientation.z() == 0 ? 1 : 0;
            }
        };
        QVERIFY(folder.forEach(countLevel).size() <= 3);
        QCOMPARE(onTheFloor, 0);
    }
};

SIGHTLINE_TEST(UntidyRecordingsTest)

}  // namespace sightline

#include "untidy_recordings_test.moc"
