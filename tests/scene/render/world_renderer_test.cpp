#include "scene/render/world_renderer.h"

#include <hwy/targets.h>

#include <opencv2/imgproc.hpp>

#include "core/process/parallel.h"
#include "scene/world/builder.h"
#include "tests/support/test.h"

using namespace sightline;

class WorldRendererTest : public QObject {
    Q_OBJECT

    static World under(const cv::Vec3b& sky, Builder& builder) {
        return {builder.take(), {}, {}, cv::Mat3b(2, 2, sky)};
    }

    static Finish glowing(const cv::Mat3b& texture = {}) { return {texture, 0xffffff, 1, 1}; }

    /// At the origin, with a focal length of 50 pixels and a size that is no whole number of tiles.
    static Camera smallCamera() { return Camera::withVerticalFov(90, 101, 100); }

    /// A white square that fills the picture at this distance, with texture coordinates from −1 to 2.
    static Model pane(double distance) {
        Builder builder(0);
        builder.picture(glowing(), {0, 0, -distance}, {2 * distance, 0, 0}, {0, 2 * distance, 0});
        Model model = builder.take();
        model.meshes[0].uvs = {{-1, 2}, {2, 2}, {2, -1}, {-1, -1}};
        return model;
    }

    /// Against a blue sky, as scenery or as a body.
    static RgbdImage drawn(const Model& model, bool asBody) {
        const World world{asBody ? Model() : model, {}, {}, cv::Mat3b(2, 2, cv::Vec3b(0, 0, 200))};
        Moment moment;
        if (asBody) moment.bodies.push_back({std::make_shared<Model>(model)});
        return WorldRenderer(world).render(smallCamera(), moment);
    }

private slots:
    void materialsAreHonoured_data() {
        QTest::addColumn<bool>("asBody");
        QTest::newRow("scenery") << false;
        QTest::newRow("body") << true;
    }

    void materialsAreHonoured() {
        QFETCH(bool, asBody);
        Model model = pane(2);
        Mesh& mesh = model.meshes[0];
        mesh.colors = {{0, 1, 0}, {1, 1, 0}, {1, 0, 0}, {0, 0, 0}};
        const cv::Vec4b shaded = drawn(model, asBody).color(75, 25);
        QVERIFY(cv::norm(cv::Vec4i(shaded) - cv::Vec4i(64, 192, 0, 255)) < 5);
        mesh.colors.clear();

        // Red on the left and green on the right. Columns 8 and 92 are at u = −0.76 and 1.76.
        mesh.material.texture = cv::Mat3b(8, 16, cv::Vec3b(0, 255, 0));
        mesh.material.texture.colRange(0, 8) = cv::Vec3b(255, 0, 0);
        const auto reds = [&](Wrap wrap) {
            mesh.material.wrap = {wrap, Wrap::Repeat};
            const cv::Mat4b color = drawn(model, asBody).color;
            return std::vector{color(50, 8)[0] / 250, color(50, 25)[0] / 250, color(50, 75)[0] / 250,
                               color(50, 92)[0] / 250};
        };
        QCOMPARE(reds(Wrap::Repeat), (std::vector{1, 0, 1, 0}));
        QCOMPARE(reds(Wrap::Clamp), (std::vector{1, 1, 0, 0}));
        QCOMPARE(reds(Wrap::Mirror), (std::vector{0, 1, 0, 1}));

        mesh.material.wrap = {Wrap::Clamp, Wrap::Clamp};
        mesh.material.alpha = cv::Mat1b(8, 16, 255);
        mesh.material.alpha.colRange(8, 16) = 0;
        const RgbdImage cutOut = drawn(model, asBody);
        QCOMPARE(cutOut.color(50, 25), cv::Vec4b(255, 0, 0, 255));
        QCOMPARE_NEAR(cutOut.depth(50, 25), 2, 1e-4);
        QCOMPARE(cutOut.color(50, 75), cv::Vec4b(0, 0, 200, 255));
        QVERIFY(std::isinf(cutOut.depth(50, 75)));

        mesh.material.opacity = 0.2F;
        QCOMPARE(drawn(model, asBody).color(50, 25), cv::Vec4b(51, 0, 160, 255));
        for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
        QCOMPARE(drawn(model, asBody).color(50, 25), cv::Vec4b(0, 0, 200, 255));
        mesh.material.doubleSided = true;
        QCOMPARE(drawn(model, asBody).color(50, 25), cv::Vec4b(51, 0, 160, 255));
    }

    void aTwoSidedFaceIsLitOnTheSideThatIsSeen() {
        Model model = pane(2);
        Mesh& mesh = model.meshes[0];
        mesh.material = {rgb(0x808080), {}};
        const cv::Vec4b front = drawn(model, false).color(50, 50);
        QVERIFY(cv::norm(cv::Vec4i(front) - cv::Vec4i(drawn(model, true).color(50, 50))) < 4);
        for (Eigen::Vector3f& normal : mesh.normals) normal = -normal;
        QVERIFY(drawn(model, false).color(50, 50)[0] < front[0] - 20);
        mesh.material.doubleSided = true;
        QCOMPARE(drawn(model, false).color(50, 50), front);
    }

    void bodiesCastShadowsButGlassDoesNot() {
        Builder builder(0);
        builder.box({}, {-2, 6, 0}, {4, 0.1, 8});
        Model roof = builder.take();
        builder.sheet({{}, 0xc8c8c8}, {-4, 0, 4}, {8, 0, 0}, {0, 0, -8});
        World world = under({}, builder);
        world.lighting = {{0, 1, 0}, {0.75F, 0.75F, 0.75F}, {0.25F, 0.25F, 0.25F}, {0.25F, 0.25F, 0.25F}, 1, {}};
        const auto beneath = [&] {
            Camera camera = smallCamera();
            camera.pose = {{0, 2, 0}, toOrientation({0, -90, 0})};
            return WorldRenderer(world)
                .render(camera, Moment{.bodies = {{std::make_shared<Model>(roof)}}})
                .color(50, 20)[0];
        };
        QCOMPARE_NEAR(beneath(), 100, 2);
        // A shadow within a shadow is no darker.
        world.scenery.meshes.push_back(roof.meshes[0]);
        QCOMPARE_NEAR(beneath(), 100, 2);
        world.scenery.meshes.pop_back();
        roof.meshes[0].material.opacity = 0.3F;
        QCOMPARE_NEAR(beneath(), 200, 2);
    }

    void carriedThingsAreWhereTheyArePut() {
        World world{{}, {}, {}, cv::Mat3b(2, 2, cv::Vec3b()), {pane(1), pane(2)}};
        const WorldRenderer renderer(world);
        for (const bool traced : {false, true}) {
            QVERIFY(std::isinf(renderer.render(smallCamera(), 0, traced).depth(50, 50)));
            const Moment moment{.carried = {std::nullopt, Pose{{0, 0, -3}}}};
            QCOMPARE_NEAR(renderer.render(smallCamera(), moment, traced).depth(50, 50), 5, 1e-3);
        }
    }

    void depthIsThatOfThePlane_data() {
        QTest::addColumn<bool>("traced");
        QTest::newRow("listed") << false;
        QTest::newRow("traced") << true;
    }

    void depthIsThatOfThePlane() {
        QFETCH(bool, traced);
        Builder builder(0);
        builder.sheet(glowing(), {-500, -2, 500}, {1000, 0, 0}, {0, 0, -1000}, 130);
        const Camera camera = smallCamera();
        const RgbdImage image = WorldRenderer(under({10, 20, 30}, builder)).render(camera, 0, traced);
        for (int x = 0; x < camera.width; ++x) {
            QVERIFY(std::isinf(image.depth(49, x)));
            QCOMPARE(image.color(20, x), cv::Vec4b(10, 20, 30, 255));
            for (int y = 51; y < camera.height; ++y)
                QCOMPARE_NEAR(image.depth(y, x) * (y - camera.cy) / camera.fy, 2, 1e-3);
        }
    }

    void texturesStandUprightWithEveryInstructionSet() {
        cv::Mat3b quarters(64, 128, cv::Vec3b(0, 0, 200));
        quarters(cv::Rect(0, 0, 64, 32)) = cv::Vec3b(200, 0, 0);
        quarters(cv::Rect(64, 0, 64, 32)) = cv::Vec3b(0, 200, 0);
        Builder builder(0);
        builder.picture(glowing(quarters), {0, 0, -1}, {2, 0, 0}, {0, 2, 0});
        const WorldRenderer renderer(under({}, builder));
        const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
        for (const std::int64_t target : {0LL, hwy::SupportedTargets() & HWY_SSE4, HWY_EMU128}) {
            hwy::SetSupportedTargetsForTest(target);
            const cv::Mat4b color = renderer.render(smallCamera()).color;
            QCOMPARE(color(25, 25), cv::Vec4b(200, 0, 0, 255));
            QCOMPARE(color(25, 75), cv::Vec4b(0, 200, 0, 255));
            QCOMPARE(color(75, 25), cv::Vec4b(0, 0, 200, 255));
        }
    }

    void aFarChequerboardIsGrey() {
        cv::Mat3b squares(2, 2, cv::Vec3b());
        squares(0, 0) = squares(1, 1) = cv::Vec3b::all(200);
        Builder builder(0);
        builder.picture(glowing(cv::Mat(cv::repeat(squares, 256, 256))), {0, 0, -1}, {3, 0, 0}, {0, 3, 0});
        const cv::Mat4b color = WorldRenderer(under({}, builder)).render(smallCamera()).color;
        QVERIFY(cv::norm(color, cv::Mat4b(color.size(), cv::Vec4b(100, 100, 100, 255)), cv::NORM_INF) <= 1);
    }

    void anEdgePixelHasTheShareThatIsCovered() {
        for (const double covered : {0.1, 0.3, 0.6, 0.85}) {
            // The picture ends this far into column 50, which spans x = −0.01 to 0.01.
            Builder builder(0);
            builder.picture(glowing(), {-1.01 + 0.02 * covered, 0, -1}, {2, 0, 0}, {0, 3, 0});
            const cv::Mat4b color = WorldRenderer(under({}, builder)).render(smallCamera()).color;
            QCOMPARE_NEAR(color(40, 50)[0], 255 * covered, 3);
            QCOMPARE(color(40, 49)[0] - color(40, 51)[0], 255);
        }
    }

    void theSunCastsShadows() {
        Builder builder(0);
        builder.sheet({{}, 0xc8c8c8}, {-4, 0, 4}, {8, 0, 0}, {0, 0, -8});
        builder.box({}, {-2, 6, 0}, {4, 0.1, 8});
        World world = under({}, builder);
        world.lighting = {{0, 1, 0}, {0.75F, 0.75F, 0.75F}, {0.25F, 0.25F, 0.25F}, {0.25F, 0.25F, 0.25F}, 1, {}};
        Camera camera = smallCamera();
        camera.pose = {{0, 2, 0}, toOrientation({0, -90, 0})};
        const cv::Mat4b color = WorldRenderer(world).render(camera).color;
        QCOMPARE_NEAR(color(50, 80)[0], 200, 2);
        QCOMPARE_NEAR(color(50, 20)[0], 100, 2);
    }

    void moversAreWhereTheirTimePutsThem() {
        Builder builder(0);
        builder.box({}, {0, -0.5, 0}, {1, 1, 1});
        const Model box = builder.take();
        World world = under({}, builder);
        world.movers.push_back(
            {box, [](double seconds) { return Eigen::Isometry3f(Eigen::Translation3f(0, 0, -seconds)); }});
        const WorldRenderer renderer(world);
        for (const bool traced : {false, true}) {
            QCOMPARE_NEAR(renderer.render(smallCamera(), 3, traced).depth(50, 50), 2.5, 1e-3);
            QCOMPARE_NEAR(renderer.render(smallCamera(), 7, traced).depth(50, 50), 6.5, 1e-3);
        }
    }

    void theThreadCountChangesNothing() {
        const World world = loadWorld("office");
        const Camera camera = Camera::withVerticalFov(60, 320, 180, {{0, 1.6, 0}});
        const cv::Mat4b together = WorldRenderer(world).render(camera).color;
        setThreadLimit(1);
        const cv::Mat4b alone = WorldRenderer(world).render(camera).color;
        setThreadLimit(0);
        QCOMPARE(cv::norm(together, alone), 0);
    }
};

SIGHTLINE_TEST(WorldRendererTest)
#include "world_renderer_test.moc"
