#include "privacy/recording/recording.h"

#include <QRegularExpression>
#include <QStringEncoder>

#include "core/arithmetic/random.h"
#include "privacy/recording/dataset.h"
#include "privacy/recording/steered_walk.h"
#include "privacy/recording/synthetic_walker.h"
#include "privacy/recording/table_preview.h"
#include "tests/privacy/recording/recording_checks.h"

namespace sightline {
namespace {

const std::string headHeader = "T,Headp_x,Headp_y,Headp_z,Headq_x,Headq_y,Headq_z,Headq_w\n";

/// In Unity's frame: facing +z, then a quarter turn to the right, one metre further along +z.
const std::string cleanTable =
    headHeader + "10.5,1000.25,1.5,2.5,0,0,0,1\n10.75,1000.25,1.5,3.5,0,0.7071068,0,0.7071068\n";

ColumnMapping labMapping() {
    ColumnMapping mapping;
    mapping.time = "ms";
    mapping.timeUnit = TimeUnit::Milliseconds;
    mapping.lengthUnit = LengthUnit::Centimetres;
    mapping.rotationForm = RotationForm::EulerDegrees;
    mapping.axes = "unreal";
    mapping.eulerAxes = "+z -y -x";
    mapping.devices[Head] = {{"X", "Y", "Z"}, {"Yaw", "Pitch", "Roll"}};
    return mapping;
}

const std::string labTable = "ms;X;Y;Z;Pitch;Yaw;Roll;Name\n0;100;200;170;0;90;0;a\n20;100;200;170;30;0;0;b\n";

}  // namespace

class RecordingTest : public QObject {
    Q_OBJECT

private slots:
    void convertsUnitysFrame() {
        const Recording recording = readText(cleanTable);
        QCOMPARE(recording.trajectory.samples[1].time, 0.25);
        QVERIFY(nearlyEqual(headAt(recording, 1).position, {1000.25, 1.5, -3.5}));
        QVERIFY(nearlyEqual(headAt(recording, 0).forward(), {0, 0, -1}));
        QVERIFY(nearlyEqual(headAt(recording, 1).forward(), {1, 0, 0}));
    }

    void readsFilesAsPeopleSaveThem_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QString clean = QString::fromStdString(cleanTable);
        const auto row = [](const char* name, const QString& text) { QTest::newRow(name) << text.toUtf8(); };
        row("german", QString(clean).replace(',', ';').replace('.', ','));
        row("grouped", QString(clean).replace(',', ';').replace('.', ',').replace("1000,", "1.000,"));
        row("quoted commas", QString(clean).replace(QRegularExpression(R"((\d+)\.(\d+))"), R"("\1,\2")"));
        row("tabs", QString(clean).replace(',', '\t'));
        row("padded", QString(clean).replace(",", " , "));
        row("windows", QChar(0xFEFF) + QString(clean).replace("\n", ",\r\n"));
        row("old mac", QString(clean).replace('\n', '\r'));
        row("upper case", clean.toUpper());
        row("title and empty rows", "Study 3, day 2\n\n" + QString(clean).replace("\n", "\n,,,\n\n"));
        row("sign flip", QString(clean).replace("0.7071068", "-0.7071068"));
        row("lost row", clean + "nan,nan,nan,nan,nan,nan,nan,nan\n");
        row("cut short", clean + "11,1000.2");
        QTest::newRow("utf-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(clean));
    }
    void readsFilesAsPeopleSaveThem() {
        QFETCH(QByteArray, bytes);
        QVERIFY(readText(bytes.toStdString()).trajectory.samples == readText(cleanTable).trajectory.samples);
    }

    void readsVectorCellsAfterASpreadsheet() {
        for (const char* row :
             {"0,(1.5, 2, 3),(0, 90, 0)", "0,\"(1.5, 2, 3)\",\"(0, 90, 0)\"", "0,(1,5, 2, 3),(0, 90, 0)",
              "0,(1.5; 2; 3),(0; 90; 0)", R"row("0","(1.5"," 2"," 3)","(0"," 90"," 0)")row"}) {
            const Pose head = headAt(readText(std::string("Timestamp(ns),HeadPosition,HeadRotation\n") + row), 0);
            QVERIFY2(nearlyEqual(head.position, {1.5, 2, -3}) && nearlyEqual(head.forward(), {1, 0, 0}), row);
        }
    }

    void namesThePlaceAndCauseOfAFault() {
        QVERIFY_REFUSED(readText(cleanTable + "11,1,tall,2,0,0,0,1\n"), "line 4, column Headp_y: expected a number");
        QVERIFY_REFUSED(readText(cleanTable + "11,1,2,0,0,0,1\n"), "has 7 cells");
        QVERIFY_REFUSED(readText(cleanTable + "11,\"1,234\",1,2,0,0,0,1\n"), "ambiguous");
        QVERIFY_REFUSED(readText(cleanTable + "11,1e200,1,2,0,0,0,1\n"), "from the origin");
        QVERIFY_REFUSED(readText(headHeader + "0,02,1,5,1,5,2,5,0,0,0,0,0,0,1,0\n"), "Decimal commas");
        QVERIFY_REFUSED(readText(cleanTable + "#DIV/0!,1,1,2,0,0,0,1\n"), "line 4, column T");
        QVERIFY_REFUSED(readText(headHeader), "no rows");
        QVERIFY_REFUSED(readText(headHeader + std::string(2 * megabyte, '1')), "limit");
        QVERIFY_REFUSED(readText("T,Headp_x,Headp_y,Headp_z,Headq_x,Headq_y,Headq_z\n"), "\"Headq_w\" is missing");
    }

    void doesNotGuessAtUnknownTables() {
        for (const char* text :
             {"timestamp,yaw,pitch,roll\n0,1,2,3\n", "0,1,2,3,0,0,0,1\n", "# t x y z qw qx qy qz\n0 1 2 3 1 0 0 0\n"}) {
            QVERIFY_THROWS_EXCEPTION(UnknownLayout, readText(text));
        }
        QCOMPARE(readText("0 1 2 3 0 0 0 1\n").notes.size(), 1);
    }

    void countsAndBridgesGaps() {
        const Recording recording = readText(
            headHeader + "0,0,1,0,0,0,0,1\n1,9,nan,9,0,0,0,1\n2,9,9,9,0,0,0,0\n4,4,1,0,0,0,0,1\n5,4,1,0,0,0,0,1\n");
        const TrajectorySummary summary = summarize(recording.trajectory);
        QCOMPARE(summary.incompleteRows, 2);
        QCOMPARE(summary.repeatedRows, 1);
        QCOMPARE(summary.headPath, 4.0);
        QCOMPARE(summary.rateHz, 1.0);
        QVERIFY(nearlyEqual(poseAt(recording.trajectory, Head, 1.5)->position, {1.5, 1, 0}));
        QVERIFY(!poseAt(recording.trajectory, LeftHand, 1.5));
    }

    void readsTumAndEuroc() {
        // A level camera that looks along the room's +y, and a level drone that looks along its +x.
        const Pose camera = headAt(readText("# timestamp tx ty tz qx qy qz qw\n5 1 2 3 -0.7071068 0 0 0.7071068\n"), 0);
        QVERIFY(nearlyEqual(camera.position, {1, 3, -2}));
        QCOMPARE_NEAR(camera.orientation.angularDistance(Eigen::Quaterniond::Identity()), 0, 1e-6);
        const Recording drone = readText(
            "#timestamp, p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], q_RS_z []\n"
            "1403636580838555648,1,2,3,0,0.7071068,0,0.7071068\n1403636580843555648,1,2,3,0,0.7071068,0,0.7071068\n");
        QCOMPARE_NEAR(drone.trajectory.seconds(), 0.005, 1e-6);
        QVERIFY(nearlyEqual(headAt(drone, 0).position, {-2, 3, -1}));
        QCOMPARE_NEAR(headAt(drone, 0).orientation.angularDistance(Eigen::Quaterniond::Identity()), 0, 1e-6);
    }

    void readsThroughASavedMapping() {
        const test::Scratch scratch;
        saveMapping(scratch / "lab.json", labMapping());
        const Recording recording = readText(labTable, loadMapping(scratch / "lab.json"));
        QCOMPARE(recording.trajectory.seconds(), 0.02);
        QVERIFY(nearlyEqual(headAt(recording, 0).position, {2, 1.7, -1}));
        QVERIFY(nearlyEqual(headAt(recording, 0).forward(), {1, 0, 0}));
        QCOMPARE_NEAR(toAngles(headAt(recording, 1).orientation).pitch, 30, 1e-9);

        Json json = JsonNode::read(scratch / "lab.json").json();
        json.erase("length_unit");
        writeJsonFile(scratch / "lab.json", json);
        QVERIFY_REFUSED(loadMapping(scratch / "lab.json"), "\"length_unit\" is missing");
    }

    void previewsAndDoubtsAMapping() {
        const test::Scratch scratch;
        writeFileAtomically(scratch / "lab.csv", "Pilot; day 1\n" + labTable + "40;150;200;170;0;0;0;c\n");
        const TablePreview preview = previewTable(scratch / "lab.csv");
        QCOMPARE(preview.columns.size(), 8);
        QCOMPARE(preview.rows.size(), 3);
        ColumnMapping mapping = labMapping();
        QCOMPARE(proposeMapping(preview.columns).devices[Head].rotation, mapping.devices[Head].rotation);
        QCOMPARE(proposeMapping(preview.columns).devices[Head].position, mapping.devices[Head].position);
        mapping.lengthUnit = LengthUnit::Millimetres;
        QVERIFY(implausibilities(readPreview(preview, mapping).trajectory).empty());
        mapping.lengthUnit = LengthUnit::Metres;
        QCOMPARE(implausibilities(readPreview(preview, mapping).trajectory).size(), 1);
    }

    void writesWhatItReadsInEveryFrame() {
        const test::Scratch scratch;
        Random random(5);
        Trajectory poses;
        for (int i = 0; i < 50; ++i) {
            const Angles angles{random.uniform(-180, 180), random.uniform(-90, 90), random.uniform(-180, 180)};
            poses.samples.push_back(
                {0.02 * i, {Pose{{random.normal(), random.normal(), 1000}, toOrientation(angles)}, {}, {}}});
        }
        for (const char* axes : {"unity", "openxr", "unreal", "ros", "opencv"}) {
            for (const char* eulerAxes : {"+y +x +z", "-x +z -y", ""}) {
                ColumnMapping mapping = labMapping();
                mapping.axes = axes;
                if (*eulerAxes != 0) {
                    mapping.eulerAxes = eulerAxes;
                } else {
                    mapping.rotationForm = RotationForm::QuaternionWxyz;
                    mapping.devices[Head].rotation = {"Q"};
                }
                const TableFormat format =
                    *matchHeader(mapping, {"Roll", "Pitch", "Yaw", "Q", "X", "Y", "Z", "ms"}).format;
                writeRecordingFile(scratch / "out.csv", poses, {"", format, {}});
                QCOMPARE_NEAR(largestDifference(readRecording(scratch / "out.csv", mapping).trajectory, poses), 0,
                              1e-6);
            }
        }
    }

    void readsAFolderAndNamesItsPeople() {
        const test::Scratch scratch;
        const Dataset written = syntheticPopulation(2, 2, 1);
        writeDataset(scratch / "deep/er", written);
        writeFileAtomically(scratch / "people.csv", "id,height\n0,1.7\n");
        Dataset dataset = readLabelledDataset(scratch.path());
        QCOMPARE(dataset.recordings.size(), 4);
        QCOMPARE(dataset.notes.size(), 1);
        QCOMPARE(dataset.recordings[3].scene + "/" + dataset.recordings[3].person, "Synthetic2/1");
        QCOMPARE_NEAR(largestDifference(dataset.recordings[3].trajectory, written.recordings[3].trajectory), 0, 1e-6);
        labelRecordings(dataset, "{person}/{scene}");
        QCOMPARE(dataset.recordings[3].person, "er");
        QVERIFY_REFUSED(labelRecordings(dataset, "{person}-{scene}"), "does not fit");
    }

    void recordsASteeredWalkAtAnyFrameRate() {
        SteeredWalk smooth(5);
        SteeredWalk jerky(5);
        for (int i = 0; i < 200; ++i) smooth.advance(0.01, {.forward = 1}, true);
        for (int i = 0; i < 8; ++i) jerky.advance(0.25, {.forward = 1}, true);
        QCOMPARE(smooth.recorded().samples.size(), 100);
        QVERIFY(smooth.recorded().samples == jerky.recorded().samples);
        QCOMPARE_NEAR(smooth.head().position.z(), -1.9, 0.05);
        for (int i = 0; i < 10; ++i) smooth.advance(1, {.forward = 1}, false);
        QCOMPARE(smooth.head().position.z(), -5.0);
    }

    void readsOtherLabsRealFiles() {
        REQUIRE_SHARED_DATA("formats");
        const test::Scratch scratch;
        const Dataset labs = readDataset(test::sharedData() / "formats");
        QCOMPARE(labs.recordings.size(), 5);
        // Two files hold the same rotations, but for the few rows in which the quaternions have lost the roll.
        const auto differing = [](const Recording& one, const Recording& other) {
            double rows = 0;
            for (std::size_t row = 0; row < one.trajectory.samples.size(); ++row) {
                rows += headAt(one, row).orientation.angularDistance(headAt(other, row).orientation) > 1e-6 ? 1 : 0;
            }
            return rows / static_cast<double>(one.trajectory.samples.size());
        };
        QVERIFY(differing(labs.recordings[0], labs.recordings[1]) < 0.004);
        QVERIFY(largestDifference(labs.recordings[0].trajectory, labs.recordings[1].trajectory) < radians(20));
        // In any order but Unity's, the head jumps by 126° where it looks straight down.
        for (std::size_t row = 1; row < labs.recordings[0].trajectory.samples.size(); ++row) {
            QVERIFY(headAt(labs.recordings[0], row)
                        .orientation.angularDistance(headAt(labs.recordings[0], row - 1).orientation) < radians(25));
        }
        for (const Recording& recording : labs.recordings) {
            QVERIFY2(implausibilities(recording.trajectory).empty(), recording.name.c_str());
        }
        // Its first row has the Unity angles (4.006, 266.656, 357.675).
        const Recording& queue = labs.recordings[3];
        QCOMPARE(summarize(queue.trajectory).devices.size(), 3);
        QCOMPARE_NEAR(toAngles(headAt(queue, 0).orientation).pitch, -4.006, 1e-6);
        QCOMPARE_NEAR(toAngles(headAt(queue, 0).orientation).yaw, 93.344, 1e-6);
        QVERIFY(nearlyEqual(queue.trajectory.samples[0].poses[LeftHand]->position, {-2.0217, 1.3131, -6.6022}));
        QVERIFY(poseAt(labs.recordings[2].trajectory, Head, 0)->position.y() > 1.5);

        writeDataset(scratch.path(), labs);
        const Dataset again = readDataset(scratch.path());
        for (std::size_t i = 0; i < labs.recordings.size(); ++i) {
            QCOMPARE_NEAR(largestDifference(again.recordings.at(i).trajectory, labs.recordings[i].trajectory), 0,
                          i == 1 ? 1e-3 : 2e-6);
        }
    }
};

SIGHTLINE_TEST(RecordingTest)

}  // namespace sightline

#include "recording_test.moc"
