#include "core/files/files.h"
#include "core/files/json.h"
#include "core/pictures/image_file.h"
#include "tests/support/test.h"

using namespace sightline;
using test::runSightline;

class CompensationCommandsTest : public QObject {
    Q_OBJECT

    static bool refuses(const std::vector<std::string>& arguments, const std::string& cause) {
        const test::CommandResult result = runSightline(arguments);
        if (result.exitCode == 2 && result.err.find(cause) != std::string::npos) return true;
        qWarning("exit %d: %s", result.exitCode, result.err.c_str());
        return false;
    }

    static Json openCvCamera(double x, double y) {
        return {{"width", 64},
                {"height", 48},
                {"fx", 100},
                {"fy", 100},
                {"cx", 31.5},
                {"cy", 23.5},
                {"world_from_camera", {1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, 0, 0, 0, 0, 1}}};
    }

private slots:
    void compensateFollowsOpenCvsAxes() {
        const test::Scratch folder;
        cv::Mat3b color(48, 64);
        cv::RNG(1).fill(color, cv::RNG::UNIFORM, 0, 256);
        writePng(folder / "color.png", color);
        writePng(folder / "depth.png", cv::Mat1w(48, 64, 2000));
        Json cameras{{"depth_scale", 0.001}, {"source", openCvCamera(0, 0)}, {"target", openCvCamera(0.1, 0.06)}};
        const auto arguments = [&](const char* depth, const char* out) -> std::vector<std::string> {
            writeJsonFile(folder / "case.json", cameras);
            return {"compensate", folder / "case.json", "--color", folder / "color.png", "--depth", folder / depth,
                    "--out",      folder / out,         "--json"};
        };
        QVERIFY(runSightline(arguments("depth.png", "out.png")).json()["ms"] > 0);
        // The camera moved right and down, so the picture moves left and up.
        QCOMPARE(cv::norm(readColorImage(folder / "out.png")(cv::Rect(0, 0, 59, 45)), color(cv::Rect(5, 3, 59, 45))),
                 0);

        QVERIFY(refuses(arguments("depth.png", "color.png"), "color.png"));
        QCOMPARE(cv::norm(readColorImage(folder / "color.png"), color), 0);
        QVERIFY(refuses(arguments("color.png", "out.png"), "16-bit"));
        cameras["target"]["world_from_camera"][12] = 0.1;
        QVERIFY(refuses(arguments("depth.png", "out.png"), "column by column"));
        cameras["target"] = openCvCamera(0, 0);
        cameras["source"]["width"] = 65;
        QVERIFY(refuses(arguments("depth.png", "out.png"), "is 64x48, but the source camera is 65x48"));
    }

    void replayGainsTwelveDecibelsOnARealRecording() {
        REQUIRE_SHARED_DATA("trajectories");
        const Json result = runSightline({"replay", test::realRecordings("Office") / "Office_3.csv", "--world",
                                          "office", "--floor", "1.0", "--mechanism", "ar", "--frames", "20", "--json"})
                                .json();
        QVERIFY(result["compensated"]["psnr"].get<double>() > result["disturbed"]["psnr"].get<double>() + 12);
        QVERIFY(result["compensated"]["ssim"] > 0.9 && result["compensate_ms"] > 0);
        QCOMPARE_NEAR(result["head_offset_m"].get<double>(), 0.1, 0.03);
    }

    void replayExportsEveryFrame() {
        const test::Scratch folder;
        const Json result = runSightline({"replay", "--size", "64x36", "--frames", "3", "--view", "all", "--out",
                                          folder / "all.y4m", "--json"})
                                .json();
        QVERIFY(result["synthetic"] == true);
        const std::string video = readFile(folder / "all.y4m", megabyte);
        QVERIFY(video.starts_with("YUV4MPEG2 W192 H36 F50:1 "));
        QCOMPARE(video.size() - video.find('\n') - 1, 3U * (6 + 192 * 36 * 6));
    }

    void aHeadsetExportsLabelledStereoPairs() {
        const test::Scratch folder;
        const Json result = runSightline({"replay", "--headset", "quest-3", "--size", "320x320", "--view", "all",
                                          "--out", folder / "all.png", "--json"})
                                .json();
        const Json& scores = result["compensated"];
        QVERIFY(scores["psnr_worst"] == scores["psnr"] && scores["flip"] < result["disturbed"]["flip"]);
        QVERIFY(scores["disparity_arcmin"] < result["disturbed"]["disparity_arcmin"]);
        QVERIFY(result["rendered_pixels"] <= 2 * 2 * 320 * 320 && result["reach_error_m"] > 0);
        const cv::Mat3b picture = readColorImage(folder / "all.png");
        QCOMPARE(picture.rows, 3 * 320);
        for (int pane = 0; pane < 6; ++pane)
            QCOMPARE(picture(pane / 2 * 320 + 5, picture.cols * (pane % 2 * 2 + 1) / 4), cv::Vec3b(20, 26, 34));
    }

    void replayRefusesBadInput() {
        QVERIFY(refuses({"replay", "missing.csv"}, "missing.csv"));
        QVERIFY(refuses({"replay", "--size", "640"}, "WIDTHxHEIGHT"));
        QVERIFY(refuses({"replay", "--world", "moon"}, "gallery"));
        QVERIFY(refuses({"replay", "--fov", "10", "--rendered-fov", "140"}, "rendered picture"));
    }

    void sweepWritesItsFiguresAndResumes() {
        const test::Scratch folder;
        const std::vector<std::string> arguments{
            "sweep",    "--out",      folder.path(),     "--mechanisms", "ar",     "--levels", "12",
            "--worlds", "office",     "--rendered-fovs", "90",           "--size", "96x54",    "--frames",
            "2",        "--attacker", "linear",          "--seeds",      "1",      "--json"};
        const Json first = runSightline(arguments).json();
        QCOMPARE(first["rows"].size(), 2U);
        for (const char* name : {"sweep.csv", "tradeoff-reach.csv", "tradeoff-psnr.pdf", "ar-by-level.svg",
                                 "ar-by-world.png", "ar-by-view.csv"}) {
            QVERIFY2(std::filesystem::file_size(folder / name) > 40, name);
        }
        const Json second = runSightline(arguments).json();
        QVERIFY(second["resumed_rows"] == 2 && second["rows"] == first["rows"]);
        QVERIFY(runSightline({"sweep", "--from", folder.path(), "--json"}).json()["rows"] == first["rows"]);
        writeFileAtomically(folder / "ar-by-level.csv", "edited");
        QVERIFY(refuses(arguments, "ar-by-level.csv"));
        QCOMPARE(readFile(folder / "ar-by-level.csv", megabyte), "edited");
    }
};

SIGHTLINE_TEST(CompensationCommandsTest)
#include "compensation_commands_test.moc"
