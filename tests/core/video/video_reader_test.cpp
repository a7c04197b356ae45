#include "core/video/video_reader.h"

#include <QProcess>

#include "core/video/video_writer.h"
#include "tests/support/test.h"

using namespace sightline;

class VideoReaderTest : public QObject {
    Q_OBJECT

    const cv::Vec3b green = {40, 200, 60};

    static void ffmpeg(const std::filesystem::path& from, const QString& options, const std::filesystem::path& to) {
        QCOMPARE(QProcess::execute("ffmpeg", QStringList{"-v", "error", "-i", from.c_str()} + options.split(' ')
                                                 << to.c_str()),
                 0);
    }

    /// Each frame's grey is ten times its number.
    static void writeCounting(const std::filesystem::path& file, double rate) {
        const auto video = createVideo(file, {32, 32}, rate);
        for (int frame = 0; frame < 24; ++frame) video->add(cv::Mat3b(32, 32, cv::Vec3b::all(10 * frame)));
        video->finish();
    }

    static std::string numbersIn(const std::filesystem::path& file, double rate) {
        VideoReader reader(file, {{32, 32}, rate, 0, 5});
        std::string numbers;
        for (int frame = 0; frame < 5; ++frame) numbers += std::to_string(cvRound(reader.next()(9, 9)[0] / 10.0));
        return numbers;
    }

    [[nodiscard]] double colourErrorOf(const std::filesystem::path& file,
                                       VideoMatrix matrix = VideoMatrix::Auto) const {
        const cv::Vec4b read = VideoReader(file, {{64, 36}, 30, 0, 1, matrix}).next()(18, 32);
        return cv::norm(cv::Vec3i(read[0], read[1], read[2]) - cv::Vec3i(green), cv::NORM_INF);
    }

private slots:
    void coloursSurviveWithAndWithoutTags() {
        for (const cv::Size size : {cv::Size(1280, 720), cv::Size(640, 360)}) {
            const test::Scratch folder;
            for (const char* name : {"a.mp4", "a.y4m"}) {
                const auto video = createVideo(folder / name, size, 30);
                video->add(cv::Mat3b(size, green));
                video->finish();
                QVERIFY(colourErrorOf(folder / name) <= 2);
            }
            // The same samples, with the tag lost.
            ffmpeg(folder / "a.mp4", "-an", folder / "untagged.y4m");
            QVERIFY(probeVideo(folder / "untagged.y4m").matrix.empty());
            QVERIFY(colourErrorOf(folder / "untagged.y4m") <= 2);
            QVERIFY(colourErrorOf(folder / "untagged.y4m",
                                  size.width > 1000 ? VideoMatrix::Bt601 : VideoMatrix::Bt709) > 10);
            ffmpeg(folder / "a.mp4",
                   "-vf scale=in_color_matrix=auto:out_color_matrix=bt709:out_range=full -colorspace bt709 "
                   "-color_range pc -c:v ffv1",
                   folder / "full.mkv");
            QVERIFY(colourErrorOf(folder / "full.mkv") <= 3);
        }
    }

    void theFirstReleasesY4mIsStillBt601() {
        const test::Scratch folder;
        std::string bytes = "YUV4MPEG2 W1280 H720 F30:1 Ip A1:1 C444p10 XCOLORRANGE=LIMITED\nFRAME\n";
        for (int plane = 0; plane < 3; ++plane) {
            const cv::Mat samples = toYuvPlane(cv::Mat3b(720, 1280, green), plane, VideoMatrix::Bt601);
            bytes.append(samples.ptr<char>(), 2 * samples.total());
        }
        writeFileAtomically(folder / "old.y4m", bytes);
        QVERIFY(colourErrorOf(folder / "old.y4m") <= 1);
    }

    void framesComeEvenlyOrNotAtAll() {
        const test::Scratch folder;
        writeCounting(folder / "a.y4m", 29.97);
        ffmpeg(folder / "a.y4m", "-c:v ffv1", folder / "a.mkv");
        for (const char* name : {"a.y4m", "a.mkv"}) {
            QCOMPARE(numbersIn(folder / name, 30), "01234");
            QCOMPARE(numbersIn(folder / name, 15), "02468");
            QCOMPARE(numbersIn(folder / name, 60), "00112");
            QVERIFY_REFUSED(numbersIn(folder / name, 25), "Set the frame rate to 29.97");
        }
        QCOMPARE(planConversion(folder / "a.y4m", {{32, 32}, 30, 0, 5}).steps.back(), "29.97 frames/s played as 30");
        ffmpeg(folder / "a.y4m", "-vf select=mod(n\\,5) -fps_mode vfr -pix_fmt yuv420p", folder / "uneven.mp4");
        QVERIFY_REFUSED(probeVideo(folder / "uneven.mp4"), "variable frame rate");
    }

    void hdrIsRefused() {
        const test::Scratch folder;
        writeCounting(folder / "a.y4m", 30);
        ffmpeg(folder / "a.y4m", "-c:v ffv1 -color_trc smpte2084 -color_primaries bt2020", folder / "hdr.mkv");
        QVERIFY_REFUSED(probeVideo(folder / "hdr.mkv"), "is HDR");
    }
};

SIGHTLINE_TEST(VideoReaderTest)
#include "video_reader_test.moc"
