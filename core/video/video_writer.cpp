#include "core/video/video_writer.h"

#include <fmt/format.h>

#include <QProcess>
#include <QTemporaryDir>
#include <numeric>

#include "core/base/error.h"
#include "core/files/files.h"
#include "core/files/saved_file.h"
#include "core/pictures/image_file.h"
#include "core/video/yuv.h"

namespace sightline {
namespace {

std::string rateAsRatio(double framesPerSecond, char separator) {
    const long perThousand = std::max(1L, std::lround(1000 * framesPerSecond));
    const long common = std::gcd(perThousand, 1000L);
    return fmt::format("{}{}{}", perThousand / common, separator, 1000 / common);
}

void writePixels(QIODevice& device, const cv::Mat& pixels) {
    for (int y = 0; y < pixels.rows; ++y) device.write(pixels.ptr<char>(y), pixels.cols * pixels.elemSize());
}

class Y4mWriter : public VideoWriter {
public:
    Y4mWriter(const std::filesystem::path& path, cv::Size size, double framesPerSecond) : size_(size), file_(path) {
        file_.write(fmt::format("YUV4MPEG2 W{} H{} F{} Ip A1:1 C444p10 XCOLORRANGE=LIMITED XCOLORMATRIX={}\n",
                                size.width, size.height, rateAsRatio(framesPerSecond, ':'),
                                usualMatrix(size) == VideoMatrix::Bt709 ? "BT709" : "BT601"));
    }

    void add(const cv::Mat& frame) override {
        CV_Assert(frame.size() == size_);
        file_.write("FRAME\n");
        for (int plane = 0; plane < 3; ++plane) {
            const cv::Mat samples = toYuvPlane(frame, plane, VideoMatrix::Auto);
            file_.write({samples.ptr<char>(), samples.total() * samples.elemSize()});
        }
    }

    void finish() override { file_.commit(); }

private:
    cv::Size size_;
    SavedFile file_;
};

class Mp4Writer : public VideoWriter {
public:
    Mp4Writer(const std::filesystem::path& path, cv::Size size, double framesPerSecond, bool stereo)
        : path_(path),
          size_(size),
          folder_(QString::fromStdString(std::filesystem::absolute(path).string()) + ".XXXXXX") {
        if (!folder_.isValid()) throw InputError(path, "cannot be written: " + folder_.errorString().toStdString());
        // 4:2:0, which every player has, needs even sides.
        const std::string options = fmt::format(
            "-loglevel error -f rawvideo -pixel_format rgb24 -video_size {0}x{1} -framerate {2} -i - "
            "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix={3}:flags=accurate_rnd+full_chroma_inp "
            "-colorspace {3} -color_range tv -pix_fmt yuv420p "
            "-c:v libx264 -preset veryfast -crf 16 -movflags +faststart{4}",
            size.width, size.height, rateAsRatio(framesPerSecond, '/'),
            usualMatrix(size) == VideoMatrix::Bt709 ? "bt709" : "smpte170m",
            stereo ? " -x264-params frame-packing=3" : "");
        ffmpeg_.start("ffmpeg", QString::fromStdString(options).split(' ') << draft());
        if (!ffmpeg_.waitForStarted()) throw InputError(path, "MP4 needs the ffmpeg program; Y4M works without it");
    }

    ~Mp4Writer() override {
        ffmpeg_.kill();
        ffmpeg_.waitForFinished();
    }

    void add(const cv::Mat& frame) override {
        CV_Assert(frame.size() == size_);
        writePixels(ffmpeg_, frame.channels() == 4 ? cv::Mat(withoutAlpha(frame)) : frame);
        while (ffmpeg_.bytesToWrite() > 0) {
            if (!ffmpeg_.waitForBytesWritten(-1)) fail();
        }
    }

    void finish() override {
        ffmpeg_.closeWriteChannel();
        ffmpeg_.waitForFinished(-1);
        if (ffmpeg_.exitStatus() != QProcess::NormalExit || ffmpeg_.exitCode() != 0) fail();
        std::error_code error;
        if (is_other(path_, error)) return writeFileAtomically(path_, readFile(draft().toStdString(), 4096 * megabyte));
        std::filesystem::rename(draft().toStdString(), path_, error);
        if (error) throw InputError(path_, "cannot be written: " + error.message());
    }

private:
    [[nodiscard]] QString draft() const { return folder_.filePath("draft.mp4"); }

    [[noreturn]] void fail() {
        ffmpeg_.waitForFinished(1000);
        throw InputError(path_, "ffmpeg failed: " + ffmpeg_.readAllStandardError().trimmed().toStdString());
    }

    std::filesystem::path path_;
    cv::Size size_;
    QTemporaryDir folder_;
    QProcess ffmpeg_;
};

}  // namespace

std::unique_ptr<VideoWriter> createVideo(const std::filesystem::path& path, cv::Size size, double framesPerSecond,
                                         bool sideBySideStereo) {
    const std::string extension = lowerExtension(path);
    if (extension != ".y4m" && extension != ".mp4") throw InputError(path, "a video must be a .mp4 or .y4m file");
    createFolder(std::filesystem::absolute(path).parent_path());
    if (extension == ".y4m") return std::make_unique<Y4mWriter>(path, size, framesPerSecond);
    return std::make_unique<Mp4Writer>(path, size, framesPerSecond, sideBySideStereo);
}

}  // namespace sightline
