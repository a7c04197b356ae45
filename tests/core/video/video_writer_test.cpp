#include "core/video/video_writer.h"

#include <QProcess>
#include <opencv2/core.hpp>

#include "core/files/files.h"
#include "core/video/yuv.h"
#include "tests/support/test.h"

using namespace sightline;

class VideoWriterTest : public QObject {
    Q_OBJECT

    static QByteArray decodedByFfmpeg(const std::filesystem::path& file) {
        QProcess ffmpeg;
        ffmpeg.start("ffmpeg", {"-loglevel", "error", "-i", QString::fromStdString(file.string()), "-f", "rawvideo",
                                "-pix_fmt", "rgb24", "-"});
        ffmpeg.waitForFinished();
        return ffmpeg.readAllStandardOutput();
    }

private slots:
    void everyColourCanBeRecovered() {
        cv::Mat3b colors(256, 256);
        for (int blue = 0; blue < 256; ++blue) {
            for (int i = 0; i < 1 << 16; ++i) colors(i) = cv::Vec3b(i >> 8, i & 255, blue);
            cv::Mat samples;
            cv::merge(std::vector<cv::Mat>{toYuvPlane(colors, 0), toYuvPlane(colors, 1), toYuvPlane(colors, 2)},
                      samples);
            samples.convertTo(samples, CV_32F);
            // BT.601's published inverse.
            const cv::Matx33f inverse(1, 0, 1.402F, 1, -0.344136F, -0.714136F, 1, 1.772F, 0);
            cv::transform(samples - cv::Scalar(64, 512, 512), samples,
                          inverse * cv::Matx33f::diag({255 / 876.0F, 255 / 896.0F, 255 / 896.0F}));
            samples.convertTo(samples, CV_8U);
            QCOMPARE(cv::norm(samples, colors, cv::NORM_INF), 0);
        }
    }

    void ffmpegReadsBackEveryFrame_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("width");
        QTest::addColumn<int>("tolerance");
        QTest::newRow("y4m") << "a clip.Y4M" << 65 << 1;
        QTest::newRow("mp4") << "-a clip.mp4" << 66 << 5;
    }

    void ffmpegReadsBackEveryFrame() {
        QFETCH(QString, name);
        QFETCH(int, width);
        QFETCH(int, tolerance);
        const test::Scratch folder;
        const std::filesystem::path file = folder / "new" / name.toStdString();
        const auto colorOf = [](int frame) { return cv::Vec3b(200, 20 * frame, 60); };
        const auto video = createVideo(file, {65, 48}, 29.97);
        for (int frame = 0; frame < 10; ++frame) video->add(cv::Mat3b(48, 65, colorOf(frame)));
        video->finish();
        QByteArray bytes = decodedByFfmpeg(file);
        QCOMPARE(bytes.size(), 10 * 48 * width * 3);
        const cv::Mat3b frames(10 * 48, width, reinterpret_cast<cv::Vec3b*>(bytes.data()));
        for (int frame = 0; frame < 10; ++frame) {
            QVERIFY(cv::norm(cv::Vec3i(frames(48 * frame + 20, 20)) - cv::Vec3i(colorOf(frame)), cv::NORM_INF) <=
                    tolerance);
        }
    }

    void anUnfinishedVideoLeavesTheOldFileAlone() {
        for (const char* name : {"a.y4m", "a.mp4"}) {
            const test::Scratch folder;
            writeFileAtomically(folder / name, "old");
            createVideo(folder / name, {32, 32}, 30)->add(cv::Mat3b(32, 32, cv::Vec3b()));
            QCOMPARE(readFile(folder / name, 100), "old");
            QCOMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
        }
        QVERIFY_REFUSED(createVideo("a.avi", {32, 32}, 30), ".mp4 or .y4m");
    }
};

SIGHTLINE_TEST(VideoWriterTest)
#include "video_writer_test.moc"
