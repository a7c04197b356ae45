#include "scene/visibility/occlusion.h"

#include "core/process/parallel.h"
#include "scene/project/examples.h"
#include "scene/visibility/user_picture.h"
#include "tests/support/dense_rays.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

/// An eye that looks straight at a metre cube whose near face is 10 m away, and so fills 0.1 × 0.1 of the eye's plane.
Scene cubeAhead() {
    Scene scene;
    User& user = scene.users.emplace_back();
    user.id = 1;
    user.position = {0, 0.5, 0};
    user.fovHorizontalDeg = user.fovVerticalDeg = 90;
    RealObject& cube = scene.objects.emplace_back();
    cube.id = 2;
    cube.shape = ObjectShape::Imported;
    cube.position = {0, 0, -10.5};
    return scene;
}

/// An advert, 1.2 × 0.8 m, 5 m ahead, whose right edge lies `share` of the way across the cube.
Hologram& addAdvert(Scene& scene, double share, double opacity) {
    const EntityId id = scene.unusedId();
    Hologram& advert = scene.holograms.emplace_back();
    advert.id = id;
    advert.shape = HologramShape::Advert;
    advert.position = {(share - 0.5) * 0.5 - 0.6, 0.5, -5.015};
    advert.opacity = opacity;
    return advert;
}

ObjectCover cubeCover(const Scene& scene) {
    return measureOcclusion(scene)[0].objects[0];
}

}  // namespace

class OcclusionTest : public QObject {
    Q_OBJECT

private slots:
    void matchesClosedForms() {
        QCOMPARE_NEAR(cubeCover(cubeAhead()).visibleArea, 0.01 / 4, 1e-5);
        for (const double share : {0.1, 0.37, 0.5, 0.83}) {
            for (const double opacity : {1.0, 0.4}) {
                Scene scene = cubeAhead();
                addAdvert(scene, share, opacity);
                QCOMPARE_NEAR(cubeCover(scene).cover, share * opacity, 0.003);
            }
        }
    }

    void layersMultiplyAndTheFrontOneIsBlamedFirst() {
        Scene scene = cubeAhead();
        addAdvert(scene, 1.5, 0.5).position.z() -= 1;
        const EntityId front = addAdvert(scene, 1.5, 0.5).id;
        const ObjectCover cover = cubeCover(scene);
        QCOMPARE_NEAR(cover.cover, 0.75, 1e-3);
        QCOMPARE(cover.hiddenBy.at(0).hologram, front);
        QCOMPARE_NEAR(cover.hiddenBy.at(1).cover, 0.25, 1e-3);
    }

    void onlyWhatIsShownAndInFrontHides() {
        Scene scene = cubeAhead();
        Hologram& advert = addAdvert(scene, 1.5, 1);
        advert.shared = false;
        QCOMPARE(cubeCover(scene).cover, 0.0);
        advert.owner = 1;
        QCOMPARE(cubeCover(scene).cover, 1.0);
        advert.position.z() = -12;
        QCOMPARE(cubeCover(scene).cover, 0.0);
        advert.position.z() = 5;
        QCOMPARE(cubeCover(scene).cover, 0.0);
    }

    void aHologramLosesAreaToOpacityTheGroundAndTheEdgeOfView() {
        Scene scene = cubeAhead();
        Hologram& advert = addAdvert(scene, 1.7, 0.5);
        const auto area = [&] { return measureOcclusion(scene, Measure::Holograms)[0].holograms[0]; };
        const double whole = 1.2 * 0.8 / 25 / 4;
        QCOMPARE_NEAR(area().visibleArea / whole, 1, 0.01);
        QCOMPARE_NEAR(area().seenArea / whole, 0.5, 0.01);
        advert.position.y() = 0;
        QCOMPARE_NEAR(area().visibleArea / whole, 0.5, 0.01);
        advert.position = {5, 0.5, -5.015};
        QCOMPARE_NEAR(area().visibleArea / whole, 0.5, 0.03);
    }

    void agreesWithDenseRays() {
        int partlyHidden = 0;
        for (int seed = 0; seed < 3; ++seed) {
            Scene scene = crowdedScene(3, 14, 40, seed);
            // One user stands in the thick of it, with bodies that reach behind the eye.
            scene.users[0].position = scene.objects[0].position + Eigen::Vector3d(0.4, 1.6, 0.5);
            const std::vector<ViewOcclusion> views = measureOcclusion(scene);
            for (std::size_t user = 0; user < views.size(); ++user) {
                for (std::size_t object = 0; object < scene.objects.size(); ++object) {
                    const ObjectCover truth = test::denseCover(scene, user, object, 60'000);
                    if (truth.visibleArea < 1e-4) continue;
                    QCOMPARE_NEAR(views[user].objects[object].cover, truth.cover, 0.01);
                    QCOMPARE_NEAR(views[user].objects[object].visibleArea / truth.visibleArea, 1, 0.05);
                    partlyHidden += truth.cover > 0.05 && truth.cover < 0.95 ? 1 : 0;
                }
            }
        }
        QVERIFY(partlyHidden > 20);
    }

    void isTheSameFarFromTheOriginAndOnOneThread() {
        Scene scene = crowdedScene(2, 20, 20, 5);
        const double near = hazardCover(scene, measureOcclusion(scene)[1]);
        const Eigen::Vector3d away(50'000, 0, -70'000);
        for (Entity& each : scene.users) each.moveBy(away);
        for (Entity& each : scene.objects) each.moveBy(away);
        for (Entity& each : scene.holograms) each.moveBy(away);
        setThreadLimit(1);
        QCOMPARE_NEAR(hazardCover(scene, measureOcclusion(scene)[1]), near, 1e-4);
        setThreadLimit(0);
        QVERIFY(near > 0);
    }

    void theExampleHidesTheBinFromOnlyTheOtherUser() {
        const Scene scene = crossingExample();
        const std::vector<ViewOcclusion> views = measureOcclusion(scene, Measure::Both);
        QCOMPARE(hazardCover(scene, views[0]), 0.0);
        QVERIFY(views[0].objects[0].visibleArea > 0 && views[0].holograms[0].seenArea > 0);
        QVERIFY(views[1].objects[0].cover > 0.9);
    }

    void thePictureMarksJustWhatIsHidden() {
        Scene scene = cubeAhead();
        addAdvert(scene, 0.4, 1);
        cv::Mat difference;
        cv::absdiff(renderUserView(scene, 0, 800, {true, 1}), renderUserView(scene, 0, 800, {false, 1}), difference);
        cv::transform(difference, difference, cv::Matx13f(1, 1, 1));
        QCOMPARE_NEAR(cv::countNonZero(difference), 0.4 * 40 * 40, 1);
    }
};

SIGHTLINE_TEST(OcclusionTest)

}  // namespace sightline

#include "occlusion_test.moc"
