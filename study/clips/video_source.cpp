#include <fmt/format.h>

#include <QProcess>

#include "core/base/error.h"
#include "study/clips/frame_source.h"
#include "study/clips/recipe.h"

namespace sightline::study {
namespace {

class VideoDecoder {
public:
    VideoDecoder(const Design& design, const std::filesystem::path& file, double startSeconds)
        : file_(file), size_(design.width, design.height), wanted_(design.clipFrames()), start_(startSeconds) {
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(file, ignored)) throw InputError(file, "no such video file");
        // The scale keeps the shape on screen, which differs from the shape in pixels where those are not square.
        const std::string filters = fmt::format(
            "fps={0},scale=w='min({1},round({2}*dar))':h='min({2},round({1}/dar))':"
            "flags=lanczos+accurate_rnd+full_chroma_int,format=rgb24,pad={1}:{2}:-1:-1:0x808080",
            design.framesPerSecond, size_.width, size_.height);
        const std::vector<std::string> words = {"-nostdin",
                                                "-loglevel",
                                                "error",
                                                "-xerror",
                                                "-protocol_whitelist",
                                                "file",
                                                "-ss",
                                                fmt::format("{:.6f}", startSeconds),
                                                "-i",
                                                "file:" + std::filesystem::absolute(file).string(),
                                                "-vf",
                                                filters,
                                                "-frames:v",
                                                std::to_string(wanted_),
                                                "-f",
                                                "rawvideo",
                                                "-pix_fmt",
                                                "rgba",
                                                "-"};
        QStringList arguments;
        for (const std::string& word : words) arguments << QString::fromStdString(word);
        ffmpeg_.start("ffmpeg", arguments);
        if (!ffmpeg_.waitForStarted()) throw InputError(file, "reading a video needs the ffmpeg program");
    }

    VideoDecoder(const VideoDecoder&) = delete;
    VideoDecoder& operator=(const VideoDecoder&) = delete;

    ~VideoDecoder() {
        ffmpeg_.kill();
        ffmpeg_.waitForFinished();
    }

    cv::Mat4b next() {
        cv::Mat4b frame(size_);
        const auto bytes = static_cast<qint64>(frame.total()) * frame.channels();
        while (ffmpeg_.bytesAvailable() < bytes) {
            if (!ffmpeg_.waitForReadyRead(60'000)) fail();
        }
        ffmpeg_.read(frame.ptr<char>(), bytes);
        ++given_;
        return frame;
    }

private:
    [[noreturn]] void fail() {
        ffmpeg_.waitForFinished(1000);
        const std::string complaint = ffmpeg_.readAllStandardError().trimmed().right(400).toStdString();
        if (!complaint.empty()) throw InputError(file_, "ffmpeg cannot read it: " + complaint);
        throw InputError(file_, fmt::format("is too short: from {:g} s it has {} of the {} frames that a clip needs",
                                            start_, given_, wanted_));
    }

    std::filesystem::path file_;
    cv::Size size_;
    int wanted_;
    double start_;
    int given_ = 0;
    QProcess ffmpeg_;
};

}  // namespace

FrameSource openVideoSource(const Design& design, const Condition& condition, const Excerpt& excerpt) {
    const auto decoder = std::make_shared<VideoDecoder>(design, videoFileOf(condition, excerpt), excerpt.startSeconds);
    return [decoder] { return ClipFrame{decoder->next(), {}}; };
}

}  // namespace sightline::study
