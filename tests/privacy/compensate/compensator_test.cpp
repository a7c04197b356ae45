#include "privacy/compensate/compensator.h"

#include <hwy/targets.h>

#include <opencv2/imgproc.hpp>

#include "core/arithmetic/random.h"
#include "core/pictures/image_file.h"
#include "core/process/parallel.h"
#include "privacy/compensate/view_case.h"
#include "privacy/quality/quality.h"
#include "tests/privacy/compensate/cards.h"
#include "tests/support/test.h"

using namespace sightline;
using namespace sightline::test;

class CompensatorTest : public QObject {
    Q_OBJECT

    const Card wall{{-50, -50, 100, 100}, 8, {0, 128, 0, 255}, 100, 0.9};
    const Card pole{{-0.15, -5, 0.3, 10}, 2, cardRed};

    static CompensatedView warp(const std::vector<Card>& cards, const Camera& from, const Camera& to) {
        return compensate(prepareFrame(photograph(cards, from)), to);
    }

    /// Pixels that are more than `tolerance` off, leaving out those within two pixels of a true depth edge.
    static int wrongPixels(const cv::Mat4b& picture, const RgbdImage& truth, int tolerance) {
        cv::Mat1f edges;
        cv::morphologyEx(1 / truth.depth, edges, cv::MORPH_GRADIENT, cv::Mat(), {-1, -1}, 2);
        int count = 0;
        for (int i = 0; i < static_cast<int>(picture.total()); ++i) {
            count +=
                edges(i) < 0.02 && cv::norm(cv::Vec4i(picture(i)) - cv::Vec4i(truth.color(i)), cv::NORM_INF) > tolerance
                    ? 1
                    : 0;
        }
        return count;
    }

private slots:
    void theSamePoseGivesTheSamePicture() {
        RgbdImage image = photograph({wall, pole}, cardCamera({-724.9, 26.6, 0}));
        cv::RNG random(1);
        random.fill(image.color, cv::RNG::UNIFORM, cv::Scalar(0, 0, 0, 255), cv::Scalar::all(256));
        random.fill(image.depth, cv::RNG::UNIFORM, -1, 20);
        QCOMPARE(cv::norm(compensate(prepareFrame(image), image.camera).color, image.color), 0);
    }

    void aStepSidewaysShiftsByTheParallax() {
        const cv::Mat4b source = photograph({wall}, cardCamera()).color;
        const CompensatedView view = warp({wall}, cardCamera(), cardCamera({0.4, 0, 0}));
        QCOMPARE(cv::norm(view.color.colRange(0, 190), source.colRange(10, 200)), 0);
        QCOMPARE(view.unseen.pixels, 10 * 120);
    }

    void aShelfRunsOnBeyondTheFrame() {
        const std::vector<Card> room{{wall.area, 8, {40, 40, 40, 255}}, {{-50, -0.8, 100, 1.6}, 7.999, cardRed}};
        const Camera to = cardCamera({0.8, 0, 0});
        const cv::Mat4b guessed = warp(room, cardCamera(), to).color;
        // Its edges are at rows 39.5 and 79.5, and the last 20 columns were never seen.
        for (const int y : {10, 37, 42, 60, 77, 82})
            QVERIFY(cv::norm(guessed.row(y), photograph(room, to).color.row(y), cv::NORM_INF) <= 4);
    }

    void finePatternsKeepTheirContrast() {
        // Five pixels to a wave and half a pixel of shift: bilinear reading would be 19 levels off.
        const Card fine{wall.area, 8, wall.color, 100, 0.2};
        const Camera to = cardCamera({0.02, 0, 0});
        const cv::Rect inner(4, 4, 190, 110);
        QVERIFY(cv::norm(warp({fine}, cardCamera(), to).color(inner), photograph({fine}, to).color(inner),
                         cv::NORM_INF) <= 6);
    }

    void enlargingOpensNoCracks() {
        const Card board{{-2, -2, 4, 4}, 2, {255, 128, 0, 255}, 60, 0.3};
        for (Camera to : {cardCamera({0, 0, -0.3}), cardCamera({0.02, 0, -1.6}), cardCamera({0, 0, 0}, 310),
                          cardCamera({0, 0, 0}, 4000)}) {
            to.pose.orientation = toOrientation({0, 0, 2});
            const CompensatedView view = warp({wall, board}, cardCamera(), to);
            QCOMPARE(view.unseen.pixels, 0);
            QCOMPARE(wrongPixels(view.color, photograph({wall, board}, to), 4), 0);
        }
    }

    void skyIsNotFilledWithBuildings_data() {
        QTest::addColumn<bool>("skyIsUnknown");
        QTest::newRow("infinite") << false;
        QTest::newRow("unknown") << true;
    }

    void skyIsNotFilledWithBuildings() {
        QFETCH(bool, skyIsUnknown);
        const std::vector<Card> street{{{-3, -0.8, 2, 2}, 10, cardRed}, {{0.3, -0.4, 0.8, 0.9}, 4, cardRed}};
        RgbdImage image = photograph(street, cardCamera());
        if (skyIsUnknown) image.depth.setTo(0, image.depth > 1e30);
        for (int direction = 0; direction < 360; direction += 30) {
            const Camera to =
                cardCamera(0.25 * Eigen::Vector3d(std::cos(radians(direction)), std::sin(radians(direction)), 0));
            const CompensatedView view = compensate(prepareFrame(image), to);
            QVERIFY(view.guessed.pixels > 300);
            QCOMPARE(wrongPixels(view.color, photograph(street, to), 4), 0);
        }
    }

    void unknownDepthTakesThatOfItsSurface() {
        RgbdImage image = photograph({wall, pole}, cardCamera());
        image.depth(cv::Rect(92, 30, 12, 12)) = 0;
        image.depth(cv::Rect(80, 60, 5, 40)) = std::numeric_limits<float>::quiet_NaN();
        const SourceFrame frame = prepareFrame(image);
        QVERIFY(cv::norm(frame.nearness, cv::Mat(1 / photograph({wall, pole}, cardCamera()).depth), cv::NORM_INF) <
                1e-5);
    }

    void holesComeFromAnEarlierFrame() {
        const Camera to = cardCamera({0.2, 0, 0});
        const RgbdImage truth = photograph({wall, pole}, to);
        const SourceFrame current = prepareFrame(photograph({wall, pole}, cardCamera()));
        const SourceFrame earlier = prepareFrame(photograph({wall, pole}, cardCamera({0.33, 0, 0.2})));
        QVERIFY(wrongPixels(compensate(current, to).color, truth, 12) > 1000);
        QCOMPARE(wrongPixels(compensate(current, to, std::array{&earlier}).color, truth, 12), 0);
    }

    void theOtherEyeFillsHolesAndWhatLiesBeyondTheFrame() {
        const Camera to = cardCamera({0.2, 0, 0});
        const SourceFrame own = prepareFrame(photograph({wall, pole}, cardCamera()));
        const SourceFrame other = prepareFrame(photograph({wall, pole}, cardCamera({0.33, 0, 0.2})));
        const CompensatedView view = compensate(own, to, {}, {&other});
        QCOMPARE(view.unseen.pixels, 0);
        QCOMPARE(wrongPixels(view.color, photograph({wall, pole}, to), 12), 0);
    }

    void aWallIsNotFilledWithSkyThatWasSeenFromElsewhere() {
        Camera slit = cardCamera({0, 0, 0}, 100);
        slit.fy = 800;
        const SourceFrame current = prepareFrame(photograph({wall}, slit));
        const SourceFrame outside = prepareFrame(photograph({}, cardCamera({0, -3, 0}, 100)));
        const CompensatedView view = compensate(current, cardCamera({0, 0, 0}, 100), std::array{&outside});
        QCOMPARE(std::count(view.color.begin(), view.color.end(), skyColor), 0);
    }

    void aMovingObjectLeavesNoGhost() {
        // The car has gone. Part of where it stood is now behind the pole, so the current frame cannot see that part
        // empty.
        const Card car{{-0.1, -0.4, 1.3, 0.8}, 5, {255, 255, 255, 255}};
        const SourceFrame earlier = prepareFrame(photograph({wall, car, pole}, cardCamera({0.3, 0, 0})));
        const auto whitePixels = [&](const std::vector<Card>& now) {
            const CompensatedView view =
                compensate(prepareFrame(photograph(now, cardCamera())), cardCamera({0.2, 0, 0}), std::array{&earlier});
            return std::pair(std::count_if(view.color.begin(), view.color.end(),
                                           [](const cv::Vec4b& pixel) { return pixel[2] > 30; }),
                             view.unseen.pixels - view.guessed.pixels);
        };
        QCOMPARE(whitePixels({wall, pole}).first, 0);
        QVERIFY(whitePixels({wall, pole}).second > 500);
        QVERIFY(whitePixels({wall, car, pole}).first > 1200);
    }

    void anyInputGivesTheSamePictureOnAnyThreadsAndAlikeOnAnyProcessor() {
        Random random(7);
        const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
        const auto camera = [&](double wildness) {
            const auto spread = [&](double reach) { return wildness * random.uniform(-reach, reach); };
            const Pose pose{{spread(1), spread(1), spread(3)}, toOrientation({spread(120), spread(60), spread(180)})};
            return Camera::withVerticalFov(random.uniform(20, 120), 1 + random.below(150), 1 + random.below(150), pose);
        };
        const auto frame = [&](double wildness) {
            RgbdImage image = photograph({wall, pole}, camera(wildness));
            for (const float odd : {0.0F, -1.0F, 1e-30F, 1e30F, std::numeric_limits<float>::quiet_NaN()}) {
                image.depth(random.below(image.depth.rows), random.below(image.depth.cols)) = odd;
            }
            if (random.chance(0.05)) image.depth = 0;
            return prepareFrame(image);
        };
        double otherProcessor = 0;
        constexpr int trials = 100;
        for (int trial = 0; trial < trials; ++trial) {
            const double wildness = trial % 2 == 0 ? 0.1 : 1;
            const SourceFrame current = frame(wildness);
            const SourceFrame earlier = frame(wildness);
            const Camera to = camera(wildness);
            const CompensatedView view = compensate(current, to, std::array{&earlier});
            QVERIFY(cv::checkRange(view.nearness, true, nullptr, 0));
            QVERIFY(std::all_of(view.color.begin(), view.color.end(),
                                [](const cv::Vec4b& pixel) { return pixel[3] == 255; }));
            setThreadLimit(1);
            const cv::Mat4b alone = compensate(current, to, std::array{&earlier}).color;
            setThreadLimit(0);
            QCOMPARE(cv::norm(view.color, alone), 0);
            hwy::SetSupportedTargetsForTest(HWY_STATIC_TARGET);
            otherProcessor +=
                meanSquaredError(view.color, compensate(current, to, std::array{&earlier}).color) / trials;
            hwy::SetSupportedTargetsForTest(0);
        }
        QVERIFY2(otherProcessor < 1, qPrintable(QString::number(otherProcessor)));
    }

    void realViewsBeatTheReferenceSynthesiser() {
        REQUIRE_SHARED_DATA("views");
        // MPEG RVS at precision 2, with unknown depth filled first.
        const std::map<std::string, double> rvs{
            {"moebius", 29.03}, {"cones", 22.13}, {"wood2", 28.11}, {"redwood_0_4", 28.47}};
        double mean = 0;
        for (const auto& [name, toBeat] : rvs) {
            const std::filesystem::path folder = sharedData() / "views" / name;
            const ViewCase given =
                readViewCase(folder / "case.json", folder / "source.png", folder / "source_depth.png");
            const double score = cv::PSNR(withoutAlpha(compensate(prepareFrame(given.source), given.target).color),
                                          readColorImage(folder / "target.png"));
            QVERIFY2(score > toBeat, name.c_str());
            mean += score / 4;
        }
        QVERIFY2(mean >= 28.8, qPrintable(QString::number(mean)));
    }
};

SIGHTLINE_TEST(CompensatorTest)
#include "compensator_test.moc"
