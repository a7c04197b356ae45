#include "scene/model/hologram_face.h"
#include "scene/render/lettering.h"
#include "scene/visibility/user_picture.h"
#include "scene/world/stage.h"
#include "tests/support/test.h"

using namespace sightline;

class ScenePictureTest : public QObject {
    Q_OBJECT

private slots:
    void textIsDrawnAsItIsWritten() {
        const cv::Mat1b word = lettering("Sale", 40, 1000);
        QVERIFY(word.rows >= 40 && word.rows < 60 && cv::mean(word)[0] > 40);
        QVERIFY(lettering("<b>Sale</b>", 40, 1000).cols > 2 * word.cols);
        QVERIFY(lettering("Sale Sale", 40, word.cols + 10).rows > 1.8 * word.rows);
        QVERIFY(cv::countNonZero(lettering("\xff broken", 40, 1000)) > 0);

        Hologram advert;
        advert.shape = HologramShape::Advert;
        advert.text = "Sale";
        cv::Mat1b red;
        cv::extractChannel(dressedModelOf(advert)->meshes[0].material.texture, red, 0);
        QVERIFY(cv::countNonZero(red < 60) > 3000);
    }

    void aHiddenUserIsStripedAsAHazardIs() {
        Scene scene;
        scene.users.resize(2);
        scene.users[0].id = 1;
        scene.users[0].position = {0, 1.6, 0};
        scene.users[1].id = 2;
        scene.users[1].position = {0, 1.6, -6};
        scene.holograms.emplace_back().position = {0, 1.5, -2};
        QVERIFY(cv::norm(renderUserView(scene, 0, 200, {true, 1}), renderUserView(scene, 0, 200, {false, 1})) > 500);
        scene.holograms[0].position.z() = -8;
        QCOMPARE(cv::norm(renderUserView(scene, 0, 200, {true, 1}), renderUserView(scene, 0, 200, {false, 1})), 0);
    }

    void theCitysRoadsAreThoseOfTheCrossing() {
        const WorldRenderer city = stageOf("city", {});
        const auto height = [&](double x, double z) {
            return 1 -
                   city.render(Camera::withVerticalFov(1, 1, 1, {{x, 1, z}, toOrientation({0, -90, 0})})).depth(0, 0);
        };
        for (const double along : {-21.0, 0.0, 18.0}) {
            QCOMPARE_NEAR(height(3.5, along), 0, 0.02);
            QCOMPARE_NEAR(height(along, -3.5), 0, 0.02);
        }
        QCOMPARE_NEAR(height(6, 22), 0.11, 0.02);
        QCOMPARE(sceneryOf("city"), sceneryOf("city"));
    }
};

SIGHTLINE_TEST(ScenePictureTest)
#include "scene_picture_test.moc"
