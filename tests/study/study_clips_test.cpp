#include <opencv2/imgproc.hpp>

#include "core/video/video_writer.h"
#include "learning/scenarios/scenario.h"
#include "scene/visibility/user_picture.h"
#include "study/clips/clip_file.h"
#include "study/clips/clip_stream.h"
#include "study/clips/hazard_scene.h"
#include "study/clips/recipe.h"
#include "tests/study/small_study.h"
#include "tests/support/test.h"

namespace sightline::study {

class StudyClipsTest : public QObject {
    Q_OBJECT

    static cv::Mat3b rgbOf(const std::filesystem::path& folder, int clip, int frame) {
        cv::Mat4b stored;
        ClipReader(clipFile(folder, loadStudy(folder).clips[clip].recipe)).read(frame, stored);
        cv::Mat3b rgb;
        cv::cvtColor(stored, rgb, cv::COLOR_BGRA2RGB);
        return rgb;
    }

    static void writeVideo(const std::filesystem::path& file, cv::Size size, int frames, int red) {
        const auto video = createVideo(file, size, 10);
        for (int i = 0; i < frames; ++i) video->add(cv::Mat3b(size, cv::Vec3b(red, 10 * i, 200)));
        video->finish();
    }

private slots:
    void clipsAreLosslessAndDamageIsCaught() {
        const test::Scratch scratch;
        cv::RNG random(1);
        for (const cv::Size size : {cv::Size(1, 1), cv::Size(33, 7), cv::Size(97, 64)}) {
            std::vector<cv::Mat4b> frames(3);
            ClipWriter writer(scratch / "a.clip", size, 3);
            for (cv::Mat4b& frame : frames) {
                frame.create(size);
                random.fill(frame, cv::RNG::UNIFORM, cv::Scalar(0, 0, 0, 255), cv::Scalar::all(256));
                writer.add(frame);
            }
            writer.finish();
            ClipReader reader(scratch / "a.clip");
            for (const int index : {2, 0, 1}) {
                cv::Mat4b frame;
                reader.read(index, frame);
                cv::cvtColor(frame, frame, cv::COLOR_BGRA2RGBA);
                QCOMPARE(cv::norm(frame, frames[index], cv::NORM_INF), 0.0);
            }
        }
        std::string bytes = readFile(scratch / "a.clip", megabyte);
        writeFileAtomically(scratch / "short.clip", bytes.substr(0, bytes.size() - 1));
        QVERIFY_REFUSED(ClipReader{scratch / "short.clip"}, "is damaged");
        bytes[500] ^= 1;
        writeFileAtomically(scratch / "flipped.clip", bytes);
        cv::Mat4b frame;
        QVERIFY_REFUSED(ClipReader(scratch / "flipped.clip").read(0, frame), "frame 1 cannot be read");
    }

    void clipsAreShrunkOnlyIfTheyMustBe() {
        const ClipLayout exact = layOutClips({960, 540}, 2, {1920, 1080});
        QCOMPARE(exact.scale, 1.0);
        QVERIFY(exact.places[0] == cv::Rect(0, 0, 952, 540) && exact.places[1] == cv::Rect(968, 0, 952, 540));
        QVERIFY(layOutClips({960, 540}, 2, {2560, 1440}).places[1] == cv::Rect(984, 0, 960, 540));
        const ClipLayout small = layOutClips({960, 540}, 2, {1280, 720});
        QVERIFY(small.scale < 1 && small.whole.width <= 1280 && small.places[0].size() == small.places[1].size());
    }

    void aStreamSkipsInStep() {
        const test::Scratch folder;
        Design design = smallDesign(2, 1);
        design.clipSeconds = 1;
        makeStudy(folder.path(), design);
        const std::vector<Clip> clips = loadStudy(folder.path()).clips;
        ClipStream stream({clipFile(folder.path(), clips[1].recipe), clipFile(folder.path(), clips[0].recipe)},
                          layOutClips({64, 36}, 2, {200, 100}), 100);
        QTRY_VERIFY(stream.isReady());
        const ClipStream::Frame held = stream.take(0).value();
        for (const int due : {1, 7, 40, 41, 99}) {
            std::optional<ClipStream::Frame> frame;
            QVERIFY(
                QTest::qWaitFor([&] { return (frame && frame->index == due) || ((frame = stream.take(due)), false); }));
            QVERIFY(frame->picture(0, 0) == cv::Vec4b(0, due, redPerCondition, 255));
            QVERIFY(frame->picture(0, 70) == cv::Vec4b(128, 128, 128, 255));
            QVERIFY(frame->picture(35, 151) == cv::Vec4b(0, due, 0, 255));
        }
        QCOMPARE(held.picture(0, 0)[1], 0);
    }

    void rendersOnlyWhatIsMissing() {
        const test::Scratch folder;
        Design design = smallDesign();
        makeStudy(folder.path(), design);
        const std::vector<Clip> clips = loadStudy(folder.path()).clips;
        QVERIFY(std::isnan(clips[0].psnr));
        QCOMPARE_NEAR(clips[2].psnr, 10 * std::log10(255.0 * 255 / (20 * 20 / 3.0)), 1e-6);

        saveDesign(folder.path(), smallDesign(4));
        QVERIFY_REFUSED(requireReady(folder.path()), "2 of its 8 clips");
        QCOMPARE(renderClips(folder.path(), flatSource, {}), 2);
        design.width = 48;
        saveDesign(folder.path(), design);
        saveDesign(folder.path(), smallDesign());
        QCOMPARE(renderClips(folder.path(), flatSource, {}), 0);
        QCOMPARE(std::distance(std::filesystem::directory_iterator(clipsFolder(folder.path())), {}), 6);

        takePart(folder.path(), 1);
        std::filesystem::remove(clipFile(folder.path(), clips[1].recipe));
        const SourceOpener changed = [](const Design& all, const Condition&, const Excerpt& excerpt, const Progress&) {
            return flatSource(all, all.conditions[2], excerpt, {});
        };
        QVERIFY_REFUSED(renderClips(folder.path(), changed, {}), "as participants saw it");
        QCOMPARE(renderClips(folder.path(), flatSource, {}), 1);
    }

    void replayedClipsAreThePipelinesPictures() {
        const test::Scratch folder;
        Design design = templateNamed("paper");
        design.width = 96;
        design.height = 54;
        design.clipSeconds = 0.1;
        design.excerpts.erase(design.excerpts.begin(), design.excerpts.end() - 1);
        design.excerpts[0].startSeconds = 2;
        createStudy(folder.path(), design);
        const SourceOpener open = clipSources();
        renderClips(folder.path(), open, {});

        ReplaySettings settings;
        settings.size = "96x54";
        settings.disturb.mechanism = "ar";
        settings.disturb.seed = design.excerpts[0].seed;
        Replay replay(settings);
        for (int view = 0; view < 3; ++view) {
            QCOMPARE(cv::norm(rgbOf(folder.path(), view, 3), replay.picture(103, ReplayView(view)), cv::NORM_INF), 0.0);
        }
        const std::vector<Clip> clips = loadStudy(folder.path()).clips;
        QVERIFY(clips[2].psnr > clips[1].psnr && clips[2].ssim > clips[1].ssim);
        design.excerpts[0].startSeconds = 9999;
        QVERIFY_REFUSED(open(design, design.conditions[0], design.excerpts[0], {}), "its recording ends at");
    }

    void damageInsideAClipIsFoundBeforeASession() {
        const test::Scratch folder;
        makeStudy(folder.path(), smallDesign());
        takePart(folder.path(), 1);
        const std::filesystem::path file = clipFile(folder.path(), loadStudy(folder.path()).clips[4].recipe);
        std::string bytes = readFile(file, megabyte);
        bytes[bytes.size() - 6] ^= 1;
        writeFileAtomically(file, bytes);
        QVERIFY_REFUSED(requireReady(folder.path()), file.filename().string() + ": is damaged");
        QCOMPARE(renderClips(folder.path(), flatSource, {}), 1);
        requireReady(folder.path());
    }

    void aHazardsOnsetIsWhereItFirstChangesThePicture() {
        Design design = templateNamed("hazard");
        design.width = 320;
        design.height = 200;
        design.framesPerSecond = 5;
        for (Excerpt excerpt : {design.excerpts[3], design.excerpts[4]}) {
            const FrameSource with = openArSource(design, design.conditions[0], excerpt);
            const FrameSource learned = openArSource(design, design.conditions[2], excerpt);
            Random random(excerpt.seed);
            const Scene drawn = loadScenarios({excerpt.scenario}, 0).front().draw(random).scene;
            HazardScene task = hazardSceneOf(drawn, 0, design, excerpt);
            excerpt.hazard = "none";
            Scene without = hazardSceneOf(drawn, 0, design, excerpt).scene;
            task.scene.holograms.clear();
            without.holograms.clear();
            int onset = -1;
            int firstPixels = -1;
            for (int frame = 0; frame < design.clipFrames(); ++frame) {
                const bool inSight = with().hazardInSight;
                QCOMPARE(learned().hazardInSight, inSight);
                if (inSight && onset < 0) onset = frame;
                // Red less blue finds the pedestrian's coat, and not the shadow, which may come first.
                const auto warmth = [&](const Scene& scene) {
                    cv::Mat picture;
                    renderUserView(sceneAt(scene, frame / 5.0), 0, 320).convertTo(picture, CV_32F);
                    cv::transform(picture, picture, cv::Matx13f(1, 0, -1));
                    return picture;
                };
                if (firstPixels < 0 && cv::norm(warmth(task.scene), warmth(without), cv::NORM_INF) > 40)
                    firstPixels = frame;
            }
            qInfo("onset in frame %d, first pixels in %d", onset, firstPixels);
            QVERIFY(firstPixels >= 4 && std::abs(onset - firstPixels) <= 1 && onset <= 17);
        }
    }

    void aFolderOfVideosBecomesAStudy() {
        const test::Scratch scratch;
        for (const char* name : {"lossy/park.y4m", "lossy/road.y4m", "Reference/park.y4m", "Reference/road.y4m"}) {
            writeVideo(scratch / name, {48, 32}, 7, 50);
        }
        Design design = designForVideos(scratch.path());
        QCOMPARE(problemsOf(design), std::vector<std::string>());
        QVERIFY(design.hiddenReference && design.conditions[0].name == "Reference" &&
                design.excerpts[1].name == "road");
        QVERIFY(design.width == 48 && design.framesPerSecond == 10 && design.clipFrames() == 7);
        design.framesPerSecond = 25;
        QVERIFY_REFUSED(checkVideos(design), "would judder");
        QVERIFY_REFUSED(designForVideos(scratch / "lossy"), "a sub-folder for each condition");
    }

    void videosAreCutFittedAndWatched() {
        const test::Scratch scratch;
        Design design = smallDesign(2, 1);
        design.framesPerSecond = 10;
        design.clipSeconds = 0.5;
        design.excerpts[0].startSeconds = 1;
        design.conditions[0].video = scratch / "-a: {excerpt}.y4m";
        design.conditions[1].video = scratch / "square.y4m";
        writeVideo(scratch / "-a: Excerpt 0.y4m", {64, 36}, 20, 50);
        writeVideo(scratch / "square.y4m", {72, 72}, 20, 90);
        const std::filesystem::path folder = scratch / "study";
        createStudy(folder, design);
        renderClips(folder, clipSources(), {});
        QVERIFY(cv::norm(rgbOf(folder, 0, 2), cv::Mat3b(36, 64, cv::Vec3b(50, 120, 200)), cv::NORM_INF) <= 1);
        QVERIFY(rgbOf(folder, 1, 0)(18, 5) == cv::Vec3b(128, 128, 128));
        QCOMPARE_NEAR(rgbOf(folder, 1, 0)(18, 32)[0], 90, 1);
        // Only red differs, by 40, and the grey beside the square does not count.
        const Clip square = loadStudy(folder).clips[1];
        QCOMPARE_NEAR(square.psnr, 10 * std::log10(255.0 * 255 / (40 * 40 / 3.0)), 0.3);
        QCOMPARE(square.notes.at(1), "scaled from 72×72 to 36×36 (Lanczos)");

        writeVideo(scratch / "square.y4m", {72, 72}, 12, 90);
        QCOMPARE(clipsToRender(folder, loadStudy(folder)), std::vector{1});
        QVERIFY_REFUSED(renderClips(folder, clipSources(), {}), "2 of the 5 frames");
        writeFileAtomically(scratch / "square.y4m", "not a video");
        QVERIFY_REFUSED(renderClips(folder, clipSources(), {}), "ffmpeg cannot read it");
    }
};

SIGHTLINE_TEST(StudyClipsTest)

}  // namespace sightline::study

#include "study_clips_test.moc"
