#include "scene/tracks/tracks.h"

#include <QProcess>
#include <fstream>

#include "core/arithmetic/median.h"
#include "scene/model/shapes.h"
#include "scene/project/project_file.h"
#include "scene/tracks/kitti.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

/// Synthetic: a car that drives north at 10 m/s for two frames, with its camera at the inertial unit.
void writeDrive(const std::filesystem::path& folder) {
    writeFileAtomically(
        folder / "calib/0001.txt",
        "R_rect 1 0 0 0 1 0 0 0 1\nTr_velo_cam 0 -1 0 0 0 0 -1 0 1 0 0 0\nTr_imu_velo 1 0 0 0 0 1 0 0 0 0 1 0\n");
    writeFileAtomically(folder / "oxts/0001.txt", "49 8 100 0 0 1.5707963\n49.00000898315 8 100.2 0 0 1.5707963\n");
    writeFileAtomically(folder / "label/0001.txt",
                        "0 -1 DontCare -1 -1 -10 0 0 9 9 -1000 -1000 -1000 -10 -1 -1 -1\n"
                        "1 7 Truck 0 0 0 0 0 9 9 3 2.4 8 2 1.65 20 0\n");
    writeFileAtomically(folder / "detections/Car/0001.txt", "1,2,0,0,9,9,4.5,1.5,1.6,4,2.1,1.65,20,0,0\n");
}

Scene tableScene(const std::string& text, const std::string& wearer = {}) {
    const test::Scratch scratch;
    writeFileAtomically(scratch / "tracks.csv", text);
    return importTracks({scratch / "tracks.csv", {}, wearer});
}

const std::string walkAndBus =
    "time,id,class,x,y\n10,me,person,5,5\n14,me,person,5,9\n11,b,bus,7.5,20\n12,b,bus,9.5,20\n";

}  // namespace

class TracksTest : public QObject {
    Q_OBJECT

private slots:
    void aDriveKeepsItsPlacesSizesTimesAndDetections() {
        const test::Scratch scratch;
        writeDrive(scratch.path());
        const Scene scene = importKittiDrive(scratch.path(), "1");
        QVERIFY(poseAt(scene.users[0], 0.1).position.isApprox(Eigen::Vector3d(0, 1.65, -1), 1e-3));
        QCOMPARE(scene.objects.size(), 1);
        QVERIFY(!scene.objects[0].isPresent(0) && scene.objects[0].isPresent(0.1) && !scene.objects[0].isPresent(0.2));
        // At yaw 0 its length lies across the view.
        const Eigen::AlignedBox3d box = worldBounds(sceneAt(scene, 0.1).objects[0]);
        QVERIFY(box.isApprox({Eigen::Vector3d(-2, 0, -22.2), Eigen::Vector3d(6, 3, -19.8)}, 3e-3));
        const Detection& detection = scene.users[0].detections.all().at(0);
        QVERIFY(detection.position.isApprox(Eigen::Vector3d(2.1, 0, -21), 1e-3) && detection.score == 4.5);
        QCOMPARE_NEAR(sceneAt(scene, 0.1).holograms[0].position.z(), -7, 1e-2);

        writeProject(scratch / "drive.json", scene);
        QVERIFY(readProject(scratch / "drive.json") == scene);
        QVERIFY(importTracks({scratch / "label/0001.txt", {}, {}}) == scene);
        QVERIFY_REFUSED(importKittiDrive(scratch.path(), "0002"), "one of 0001");
        writeFileAtomically(scratch / "label/0001.txt", "5 7 Car 0 0 0 0 0 9 9 3 2.4 8 2 1.65 20 0\n");
        QVERIFY_REFUSED(importKittiDrive(scratch.path(), "0001"), "line 1: there is no frame 5");
    }

    /// The labels' own boxes in the picture are independent of all our transforms.
    void realObjectsLieWhereTheCameraSawThem() {
        REQUIRE_SHARED_DATA("tracks");
        const test::Scratch scratch;
        QCOMPARE(QProcess::execute("tar", {"-xf", (test::sharedData() / "tracks/kitti.tar.xz").c_str(), "-C",
                                           scratch.path().c_str()}),
                 0);
        const Scene scene = importKittiDrive(scratch.path(), "0007");
        std::ifstream labels(scratch / "kitti/label/0007.txt");
        std::vector<double> errors;
        for (std::string line; std::getline(labels, line);) {
            const QStringList cells = QString::fromStdString(line).split(' ');
            if (cells[2] != "Car" || cells[3] != "0") continue;
            const bool endsAtThePicturesEdge =
                cells[6].toDouble() <= 1 || cells[8].toDouble() >= 1240 || cells[9].toDouble() >= 373;
            if (endsAtThePicturesEdge) continue;
            const double seconds = cells[0].toInt() * 0.1;
            const Camera camera{1242, 375, 721.54, 721.54, 609.56, 172.85, poseAt(scene.users[0], seconds)};
            const RealObject& car = *std::ranges::find(scene.objects, "Car " + cells[1].toStdString(), &Entity::name);
            const Eigen::AlignedBox3d hull(car.size.cwiseProduct(Eigen::Vector3d(-0.5, 0, -0.5)),
                                           car.size.cwiseProduct(Eigen::Vector3d(0.5, 1, 0.5)));
            Eigen::AlignedBox3d pixels;
            for (int corner = 0; corner < 8; ++corner) {
                pixels.extend(camera.project(poseAt(car, seconds).worldFromLocal() *
                                             hull.corner(Eigen::AlignedBox3d::CornerType(corner))));
            }
            const auto offCentre = [&](int axis) {
                const double low = cells[6 + axis].toDouble();
                const double high = cells[8 + axis].toDouble();
                return std::abs(pixels.center()[axis] - (low + high) / 2) / (high - low);
            };
            errors.push_back(std::max(offCentre(0), offCentre(1)));
        }
        QVERIFY(errors.size() > 1000);
        // The labels' own 3D boxes, projected by the same camera, are up to 0.035 off.
        QCOMPARE_NEAR(std::ranges::max(errors), 0, 0.05);
    }

    void aTableGivesTheSameSceneHoweverItIsSaved() {
        const Scene scene = tableScene(walkAndBus);
        QCOMPARE(scene.duration(), 4.0);
        QVERIFY(poseAt(scene.users[0], 4).position.isApprox(Eigen::Vector3d(0, 1.6, -4)));
        const RealObject& bus = scene.objects.at(0);
        QVERIFY(bus.shape == ObjectShape::Lorry && bus.appears == 1 && bus.vanishes == 2);
        QVERIFY(poseAt(bus, 1.5).position.isApprox(Eigen::Vector3d(3.5, 0, -15)));
        QCOMPARE(bus.angles.yaw, -90.0);
        QVERIFY(tableScene("\xEF\xBB\xBFMy tracks\r\n\r\nID;Time (ms);Type;X;Y;Z\r\nb;12000;bus;9,5;0;-20\r\n;;;;;\r\n"
                           "me;10000;person;5;0;-5\r\nme;14000;person;5;0;-9\r\nb;11000;bus;7,5;0;-20\r\n") == scene);
        QCOMPARE(tableScene(walkAndBus, "b").users[0].name, "Driver");
        QVERIFY_REFUSED(tableScene(walkAndBus + "13,c,dragon,0,0\n"), "line 6: \"dragon\" is not a class");
        QVERIFY_REFUSED(tableScene(walkAndBus + "12,b,bus,0,0\n"), "two places");
        QVERIFY_REFUSED(tableScene("frame,id,class,x,y\n1,a,car,0,0\n"), "time (in seconds)");
    }

    void aWalkerKeepsTheirPathAndTakesTheHeadsTurns() {
        Scene scene = tableScene(walkAndBus);
        const auto turned = [](double seconds, double yaw) {
            return std::pair(seconds, Pose{{9, 9, 9}, toOrientation({yaw, -10, 0})});
        };
        turnHeadLike(scene.users[0], {turned(0, 120), turned(1.95, 120), turned(2.05, 80), turned(4, 80)}, 4);
        QVERIFY(poseAt(scene.users[0], 3).position.isApprox(Eigen::Vector3d(0, 1.6, -3)));
        QCOMPARE_NEAR(waypointAt(scene.users[0], 1).angles.yaw, 20, 1);
        QCOMPARE_NEAR(waypointAt(scene.users[0], 3).angles.yaw, -20, 1);
        QCOMPARE_NEAR(waypointAt(scene.users[0], 3).angles.pitch, -10, 1e-6);
    }
};

SIGHTLINE_TEST(TracksTest)

}  // namespace sightline

#include "tracks_test.moc"
