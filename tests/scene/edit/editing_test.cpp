#include "core/arithmetic/random.h"
#include "scene/edit/manipulation.h"
#include "scene/edit/waypoints.h"
#include "scene/geometry/orbit.h"
#include "scene/project/examples.h"
#include "scene/visibility/explanations.h"
#include "scene/visibility/occlusion.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

using Eigen::Vector3d;
using Kind = Handle::Kind;

Ray rayTo(const Vector3d& point) {
    return Ray::Through({3, 9, 12}, point);
}

Hologram dragged(const Hologram& hologram, Handle handle, const Vector3d& from, const Vector3d& to, bool snap = false) {
    const Manipulation drag({hologram}, 0, handle, hologram.position, rayTo(hologram.position + from));
    return std::get<Hologram>(drag.at(rayTo(hologram.position + to), snap).value().front());
}

}  // namespace

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void anglesAndCamerasInvert() {
        QVERIFY((Pose{{}, toOrientation({90, 0, 0})}.forward().isApprox(Vector3d(-1, 0, 0))));
        QVERIFY((Pose{{}, toOrientation({0, 90, 0})}.forward().isApprox(Vector3d(0, 1, 0))));
        Random random(1);
        for (int i = 0; i < 200; ++i) {
            const Angles angles = {random.uniform(-180, 180), i % 10 == 0 ? 90 : random.uniform(-90, 90),
                                   random.uniform(-180, 180)};
            QCOMPARE_NEAR(toOrientation(toAngles(toOrientation(angles))).angularDistance(toOrientation(angles)), 0,
                          1e-6);
            const Camera camera = Orbit{.angles = angles}.camera(640, 360);
            const Vector3d pixel(random.uniform(0, 640), random.uniform(0, 360), 7);
            QVERIFY(
                camera.project(camera.pose.position + 7 * camera.worldRay(pixel.x(), pixel.y())).isApprox(pixel, 1e-9));
        }
    }

    void picksTheNearestSurface() {
        const Scene scene = crossingExample();
        const Ray gaze = Ray::Through(scene.users[1].position, scene.objects[0].position + Vector3d(0, 0.6, 0));
        QCOMPARE(pick(scene, gaze, scene.users[1].id).value().id, scene.holograms[0].id);
        QCOMPARE_NEAR(pick(scene, Ray(scene.objects[0].position + Vector3d(0.05, 5, 0), {0, -1, 0})).value().point.y(),
                      1, 1e-5);
        QVERIFY(!pick(scene, Ray({0, 5, 0}, {0, 1, 0})));
    }

    void handlesKeepTheGrabbedPointUnderThePointer() {
        Hologram hologram;
        hologram.position = {1, 2, -1};
        QVERIFY(dragged(hologram, {}, {0, 0, 0}, {2, 0, 1}).position.isApprox(Vector3d(3, 2, 0)));
        QVERIFY(dragged(hologram, {Kind::Move, 1}, {0, 1, 0}, {0, 1.6, 0}).position.isApprox(Vector3d(1, 2.6, -1)));
        QCOMPARE(dragged(hologram, {Kind::Move, 0}, {1, 0, 0}, {1.6, 0, 0}, true).position, Vector3d(1.5, 2, -1));
        QCOMPARE_NEAR(dragged(hologram, {Kind::Turn, 1}, {1, 0, 0}, {1, 0, -1}).angles.yaw, 45, 1e-5);
        QCOMPARE_NEAR(dragged(hologram, {Kind::Turn, 1}, {1, 0, 0}, {1, 0, 0.5}, true).angles.yaw, -30, 1e-5);
        QCOMPARE(dragged(hologram, {Kind::Scale, 1}, {0.3, 0, 0}, {0.6, 0, 0}, true).scale, 2.0);
    }

    void movingAfterTimeZeroSetsAWaypoint() {
        Entity walker;
        Entity still;
        placeAt(still, 3, {6, 0, 0}, {});
        QCOMPARE(poseAt(still, 1).position, Vector3d(2, 0, 0));
        placeAt(walker, 0.05, {1, 0, 0}, {});
        QVERIFY(walker.path.empty());
        QCOMPARE(extendPath(walker), 2.0);
        placeAt(walker, 1, {5, 0, -1}, {});
        placeAt(walker, 1.04, {3, 0, -1}, {});
        QCOMPARE(walker.path.size(), std::size_t{2});
        QCOMPARE(poseAt(walker, 0.5).position, Vector3d(2, 0, -0.5));
        placeAt(walker, 0, {2, 0, 0}, {});
        QCOMPARE(poseAt(walker, 99).position, Vector3d(2, 0, -2));
    }

    void aUserRetracesARecordingFromWhereTheyStand() {
        std::vector<std::pair<double, Pose>> head;
        for (int i = 0; i <= 100; ++i)
            head.emplace_back(5 + i / 50.0, Pose{{-700, 26, 1000 - i / 50.0}, toOrientation({})});
        User user;
        user.position = {0, 1.6, 0};
        user.angles.yaw = 90;
        followPoses(user, head);
        QCOMPARE(user.path.size(), std::size_t{20});
        QVERIFY(poseAt(user, 2).position.isApprox(Vector3d(-2, 1.6, 0), 1e-9));
    }

    void theSafetyMapAgreesWithMovingTheHologram() {
        Scene scene = crossingExample();
        const SafetyMap map = safetyMapAround(scene, scene.holograms[0], {});
        Random random(2);
        int unsafe = 0;
        for (int i = 0; i < 150; ++i) {
            const int row = random.below(map.worstCover.rows);
            const int column = random.below(map.worstCover.cols);
            const double cell = map.side / map.worstCover.rows;
            scene.holograms[0].position =
                map.centre + Vector3d((column + 0.5) * cell - map.side / 2, 0, (row + 0.5) * cell - map.side / 2);
            double worst = 0;
            for (const ViewOcclusion& view : measureOcclusion(scene)) {
                worst = std::max(worst, std::ranges::max(view.objects, {}, &ObjectCover::cover).cover);
            }
            QCOMPARE_NEAR(map.worstCover(row, column), worst, 1e-3);
            unsafe += worst > noticeableCover ? 1 : 0;
        }
        QVERIFY(unsafe > 5);
    }
};

SIGHTLINE_TEST(EditingTest)

}  // namespace sightline

#include "editing_test.moc"
