#include <fmt/format.h>

#include "core/arithmetic/random.h"
#include "core/files/files.h"
#include "core/pictures/image_file.h"
#include "scene/render/world_renderer.h"
#include "scene/world/builder.h"
#include "scene/world/placement.h"
#include "tests/support/test.h"

using namespace sightline;

class WorldTest : public QObject {
    Q_OBJECT

private slots:
    void isFitToMeasureIn_data() {
        QTest::addColumn<QString>("name");
        for (const std::string& name : builtInWorldNames()) QTest::newRow(name.c_str()) << QString::fromStdString(name);
    }

    void isFitToMeasureIn() {
        QFETCH(QString, name);
        const World world = loadWorld(name.toUpper().toStdString());
        const Eigen::AlignedBox3f kept(Eigen::Vector3f(-walkingHalfSide, 0.5F, -walkingHalfSide),
                                       Eigen::Vector3f(walkingHalfSide, 2.1F, walkingHalfSide));
        for (const Mesh& mesh : world.scenery.meshes) {
            for (const Eigen::Vector3f& corner : mesh.positions) {
                QVERIFY2(!kept.contains(corner),
                         fmt::format("{} {} {} is in the way", corner.x(), corner.y(), corner.z()).c_str());
            }
        }

        const WorldRenderer renderer(world);
        Random random(1);
        constexpr int views = 8;
        double psnr = 0;
        int sky = 0;
        int near = 0;
        for (int view = 0; view < views; ++view) {
            const Pose pose{{random.uniform(-1.5, 1.5), 1.6, random.uniform(-1.5, 1.5)},
                            toOrientation({45.0 * view, random.uniform(-20, 20), 0})};
            Camera camera = Camera::withVerticalFov(60, 640, 360, pose);
            const RgbdImage image = renderer.render(camera, view);
            sky += cv::countNonZero(image.depth > 1e30);
            near += cv::countNonZero(image.depth < 2.5);

            // The listed faces must give what Embree's own rays do, but for pixels whose centre is on an edge.
            const cv::Mat1f traced = renderer.render(camera, view, true).depth;
            const int different = cv::countNonZero(cv::abs(1 / traced - 1 / image.depth) > 1e-3);
            QVERIFY2(different < 0.001 * traced.total(), qPrintable(QString::number(different)));

            camera.pose.position += pose.orientation * Eigen::Vector3d(0.05, 0, 0);
            psnr += cv::PSNR(withoutAlpha(image.color), withoutAlpha(renderer.render(camera, view).color)) / views;
        }
        qInfo("5 cm sideways: %.1f dB", psnr);
        QVERIFY(psnr < 25);
        QVERIFY(sky > 1000 && near > 10'000);
    }

    void aModelIsScaledAroundItsOrigin() {
        const test::Scratch folder;
        writeFileAtomically(folder / "wall.obj", "v -100 0 -300\nv 100 0 -300\nv 0 400 -300\nf 1 2 3\n");
        const WorldRenderer renderer(loadWorld((folder / "wall.obj").string(), 0.01, Eigen::Vector3d(0, 0, 200)));
        QCOMPARE_NEAR(renderer.render(Camera::withVerticalFov(60, 64, 64, {{0, 1.6, 0}})).depth(32, 32), 5, 1e-3);
    }

    void peopleStandWhereAModelHasRoom() {
        Builder builder(0);
        builder.box({}, {0, 2, 0}, {1, 1, 1});
        const Eigen::Vector3f beside = findStandingPlace(builder.take());
        QCOMPARE(beside.y(), 2);
        QCOMPARE_NEAR(std::hypot(beside.x(), beside.z()), 3.65, 0.1);

        // A roofed hall from x = 100 to 110, whose middle and left are taken.
        builder.sheet({}, {100, 3, 2}, {10, 0, 0}, {0, 0, -4});
        builder.box({}, {105, 6, 0}, {10, 0.2, 4});
        builder.box({}, {103, 3, 0}, {6, 1, 4});
        for (const double z : {-2.0, 2.0}) builder.box({}, {105, 3, z}, {10, 3, 0.1});
        builder.box({}, {110, 3, 0}, {0.1, 3, 4});
        QVERIFY((findStandingPlace(builder.take()) - Eigen::Vector3f(108, 3, 0)).norm() < 0.2);
    }

    void aHollowBuildingIsSeenFromOutside() {
        // Four walls and a roof that all face outwards, on a plot of their own size.
        const test::Scratch folder;
        writeFileAtomically(folder / "house.obj",
                            "v 20 0 8\nv 28 0 8\nv 28 0 0\nv 20 0 0\nv 20 5 8\nv 28 5 8\nv 28 5 0\nv 20 5 0\n"
                            "f 1 2 3 4\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n");
        const WorldRenderer renderer(loadWorld((folder / "house.obj").string()));
        const auto distance = [&](double yaw, double pitch) {
            return renderer.render(Camera::withVerticalFov(60, 65, 65, {{0, 1.6, 0}, toOrientation({yaw, pitch, 0})}))
                .depth(32, 32);
        };
        QCOMPARE_NEAR(distance(0, 0), 1.42 * walkingHalfSide, 0.1);
        QVERIFY(std::isinf(distance(180, 10)));
        QCOMPARE_NEAR(distance(0, -90), 1.6, 0.01);
    }

    void anUnknownNameListsTheWorlds() { QVERIFY_REFUSED(loadWorld("moon"), "city, nature, gallery, office"); }
};

SIGHTLINE_TEST(WorldTest)
#include "world_test.moc"
