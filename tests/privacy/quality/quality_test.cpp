#include "privacy/quality/quality.h"

#include <opencv2/imgproc.hpp>

#include "core/pictures/image_file.h"
#include "privacy/quality/flip.h"
#include "privacy/quality/vmaf.h"
#include "scene/render/rgbd_image.h"
#include "tests/support/test.h"

using namespace sightline;

// The expected scores are scikit-image's, with channel_axis=2 and its defaults otherwise.
class QualityTest : public QObject {
    Q_OBJECT

    static std::pair<cv::Mat4b, cv::Mat4b> patterns() {
        cv::Mat4b first(131, 45, cv::Vec4b::all(255));
        cv::Mat4b second = first.clone();
        for (int y = 0; y < first.rows; ++y) {
            for (int i = 0; i < 3 * first.cols; ++i) {
                const int x = i / 3;
                const int channel = i % 3;
                first(y, x)[channel] = (x * x + 3 * y * (channel + 1) + x * y / 4) % 256;
                second(y, x)[channel] =
                    std::min(255, first(y, x)[channel] * 7 / 8 + (x * 7 + y * 13 + channel * 5) % 40);
            }
        }
        return {first, second};
    }

private slots:
    void agreesWithScikitImageOnAPattern() {
        const auto [first, second] = patterns();
        QCOMPARE_NEAR(psnr(first, second), 24.562169, 1e-5);
        QCOMPARE_NEAR(ssim(first, second), 0.9752314, 1e-5);
    }

    void agreesWithScikitImageOnRealPictures() {
        REQUIRE_SHARED_DATA("views");
        for (const auto& [name, decibels, similarity] : {std::tuple("cones", 12.789176, 0.1360836),
                                                         {"wood2", 22.505639, 0.6612630},
                                                         {"redwood_0_4", 18.721921, 0.5137132}}) {
            const cv::Mat4b target = withAlpha(readColorImage(test::sharedData() / "views" / name / "target.png"));
            const cv::Mat4b source = withAlpha(readColorImage(test::sharedData() / "views" / name / "source.png"));
            QCOMPARE_NEAR(psnr(target, source), decibels, 1e-5);
            QCOMPARE_NEAR(ssim(target, source), similarity, 1e-5);
        }
    }

    // The expected values are those of the authors' own C++ code.
    void flipAgreesWithItsAuthors() {
        const auto [first, second] = patterns();
        QCOMPARE_NEAR(flip(first, second), 0.118027, 1e-4);
        QCOMPARE(flip(first, first), 0);
        REQUIRE_SHARED_DATA("views");
        for (const auto& [name, expected] :
             {std::pair("cones", 0.628359), {"wood2", 0.214380}, {"redwood_0_4", 0.302989}}) {
            const std::filesystem::path folder = test::sharedData() / "views" / name;
            QCOMPARE_NEAR(flip(withAlpha(readColorImage(folder / "target.png")),
                               withAlpha(readColorImage(folder / "source.png"))),
                          expected, 1e-4);
        }
    }

    void extremesHaveTheirClosedForms() {
        const cv::Mat4b black(7, 8192, cv::Vec4b(0, 0, 0, 255));
        const cv::Mat4b white(7, 8192, cv::Vec4b::all(255));
        QCOMPARE(psnr(black, white), 0);
        QCOMPARE(psnr(white, white), highestPsnr);
        QCOMPARE_NEAR(ssim(white, white), 1, 1e-6);
        QCOMPARE_NEAR(ssim(black, white), 6.5025 / (255 * 255 + 6.5025), 1e-6);
    }

    void flickerIsTheChangeThatTheReferenceLacks() {
        const auto grey = [](int level) { return cv::Mat4b(9, 9, cv::Vec4b(level, level, level, 255)); };
        QCOMPARE(flicker(grey(50), grey(70), grey(90), grey(110)), 0);
        QCOMPARE(flicker(grey(50), grey(55), grey(90), grey(83)), 12);
    }

    void vmafRanksBlurOrSaysThatItIsUnavailable() {
        if (!vmafAvailable()) {
            QVERIFY_REFUSED(VmafMeter(), "unavailable");
            return;
        }
        const cv::Mat4b sharp = cv::repeat(patterns().first, 1, 4);
        const auto score = [&](int blur) {
            cv::Mat4b blurred;
            cv::blur(sharp, blurred, {blur, blur});
            VmafMeter meter;
            meter.add(sharp, blurred);
            return meter.finish().at(0);
        };
        QVERIFY(score(1) > 97 && score(3) < 90 && score(7) < score(3));
    }
};

SIGHTLINE_TEST(QualityTest)
#include "quality_test.moc"
