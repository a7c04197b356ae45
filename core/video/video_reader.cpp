#include "core/video/video_reader.h"

#include <fmt/format.h>

#include <QFile>
#include <QProcess>

#include "core/base/error.h"
#include "core/files/json.h"

namespace sightline {
namespace {

/// A little more than 30 is above 29.97.
constexpr double sameRateTolerance = 0.002;

/// `words` come before the file. Only local files are opened, whatever a playlist names.
void startOn(QProcess& process, const char* program, const std::string& words, const std::filesystem::path& file,
             const QStringList& after = {}) {
    QStringList arguments = QString::fromStdString("-loglevel error -protocol_whitelist file " + words).split(' ');
    arguments << "-i" << QString::fromStdString("file:" + std::filesystem::absolute(file).string()) << after;
    process.start(program, arguments);
    if (!process.waitForStarted()) throw InputError(file, fmt::format("reading a video needs the {} program", program));
}

std::string complaintOf(QProcess& process) {
    return process.readAllStandardError().trimmed().right(400).toStdString();
}

/// Of "30000/1001" or "4:3". 0 for anything else.
double ratioOf(const std::string& text) {
    const QStringList parts = QString::fromStdString(text).replace(':', '/').split('/');
    return parts.size() == 2 && parts[1].toDouble() > 0 ? parts[0].toDouble() / parts[1].toDouble() : 0;
}

/// Y4M has no standard tag. Ours is XCOLORMATRIX, and a header that ends as below is from 0.1.0, which used BT.601.
std::string matrixInY4m(const std::filesystem::path& path) {
    QFile file(path);
    const QByteArray header = file.open(QIODevice::ReadOnly) ? file.readLine(256) : QByteArray();
    if (!header.startsWith("YUV4MPEG2 ")) return {};
    if (header.contains(" XCOLORMATRIX=BT709")) return "bt709";
    const bool old = header.endsWith(" Ip A1:1 C444p10 XCOLORRANGE=LIMITED\n");
    return old || header.contains(" XCOLORMATRIX=BT601") ? "bt601" : "";
}

void requireStandardRange(const std::filesystem::path& file, const Json& stream) {
    const std::string transfer = stream.value("color_transfer", "");
    const std::string primaries = stream.value("color_primaries", "");
    const bool hdr = transfer == "smpte2084" || transfer == "arib-std-b67";
    const bool wide = primaries == "bt2020" || primaries.starts_with("smpte43");
    if (!hdr && !wide) return;
    throw InputError(file, fmt::format("is {} ({}), and would look washed out. Clips are shown as sRGB: convert it to "
                                       "BT.709 in standard range first, with the tone mapping of your choice",
                                       hdr ? "HDR" : "wide-gamut", hdr ? transfer : primaries));
}

cv::Size sizeOnScreen(const Json& stream) {
    const double pixelAspect = ratioOf(stream.value("sample_aspect_ratio", ""));
    cv::Size size(cvRound(stream.value("width", 0) * (pixelAspect > 0 ? pixelAspect : 1)), stream.value("height", 0));
    for (const Json& data : stream.value("side_data_list", Json::array())) {
        if (std::abs(data.value("rotation", 0)) % 180 == 90) std::swap(size.width, size.height);
    }
    return size;
}

std::string retime(const std::filesystem::path& file, double from, double to, std::vector<std::string>& steps) {
    const double factor = std::max(from, to) / std::min(from, to);
    const double whole = std::round(factor);
    if (std::abs(factor / whole - 1) > sameRateTolerance) {
        throw InputError(file, fmt::format("has {:.5g} frames/s, and would judder at {:.5g}. Set the frame rate to "
                                           "{:.5g}, or use videos of one rate",
                                           from, to, from));
    }
    const double played = from > to ? to * whole : to / whole;
    if (whole > 1) {
        steps.push_back(from > to ? fmt::format("one frame in {:g} kept", whole)
                                  : fmt::format("each frame shown {:g} times", whole));
    }
    if (std::abs(played / from - 1) > 1e-5)
        steps.push_back(fmt::format("{:.5g} frames/s played as {:.5g}", from, played));
    // Frames are counted, not timed, since a container's rounded times would drop or double some.
    if (from > to) return fmt::format("framestep={:g},settb=1,setpts=N", whole);
    return fmt::format("settb=1,setpts=N,fps={:g}", whole);
}

/// The options that tell ffmpeg's scaler how to read the colours.
std::string readColours(const VideoFormat& format, VideoMatrix chosen, std::vector<std::string>& steps) {
    if (!format.pixels.starts_with("yuv") && !format.pixels.starts_with("nv") && !format.pixels.starts_with("uyvy") &&
        !format.pixels.starts_with("yuyv")) {
        steps.push_back(format.pixels + " read as sRGB");
        return {};
    }
    const bool tagged = chosen == VideoMatrix::Auto && !format.matrix.empty();
    const VideoMatrix assumed = chosen == VideoMatrix::Auto ? usualMatrix(format.size) : chosen;
    const std::string matrix = tagged ? format.matrix : assumed == VideoMatrix::Bt709 ? "bt709" : "bt601";
    const char* range = format.fullRange ? "full" : "limited";
    steps.push_back(fmt::format("{} in {} range read as {}, {}", format.pixels, range, matrix,
                                tagged                        ? "as tagged"
                                : chosen == VideoMatrix::Auto ? "assumed from its size"
                                                              : "as set"));
    return fmt::format(":in_color_matrix={}:in_range={}", matrix, range);
}

}  // namespace

VideoFormat probeVideo(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) throw InputError(file, "no such video file");
    QProcess ffprobe;
    startOn(ffprobe, "ffprobe", "-select_streams V:0 -show_streams -show_format -of json", file);
    ffprobe.waitForFinished();
    const Json found = Json::parse(ffprobe.readAllStandardOutput().toStdString(), nullptr, false);
    if (!found.is_object() || found.value("streams", Json::array()).empty()) {
        throw InputError(file, "ffmpeg cannot read it as a video: " + complaintOf(ffprobe));
    }
    const Json& stream = found["streams"][0];
    requireStandardRange(file, stream);

    VideoFormat format;
    format.size = sizeOnScreen(stream);
    format.framesPerSecond = ratioOf(stream.value("avg_frame_rate", ""));
    format.seconds = QString::fromStdString(found.value("format", Json::object()).value("duration", "")).toDouble();
    format.pixels = stream.value("pix_fmt", "");
    format.fullRange = stream.value("color_range", "") == "pc" || format.pixels.starts_with("yuvj");
    const std::string fields = stream.value("field_order", "unknown");
    format.interlaced = fields != "progressive" && fields != "unknown";
    const std::map<std::string, std::string> matrices = {{"bt709", "bt709"},     {"bt470bg", "bt601"},
                                                         {"smpte170m", "bt601"}, {"smpte240m", "smpte240m"},
                                                         {"fcc", "fcc"},         {"bt2020nc", "bt2020"}};
    const auto tag = matrices.find(stream.value("color_space", ""));
    format.matrix = tag != matrices.end() ? tag->second : matrixInY4m(file);

    const double nominal = ratioOf(stream.value("r_frame_rate", ""));
    if (format.framesPerSecond == 0) format.framesPerSecond = nominal;
    if (format.size.empty() || format.framesPerSecond == 0)
        throw InputError(file, "ffmpeg cannot read its size or rate");
    // The nominal rate of an interlaced video may count its fields.
    if (format.interlaced) return format;
    if (std::abs(nominal / format.framesPerSecond - 1) > 0.01) {
        throw InputError(file, fmt::format("has a variable frame rate ({:.4g} frames/s on average, and up to {:.4g}), "
                                           "and would judder. Convert it to a constant one first",
                                           format.framesPerSecond, nominal));
    }
    format.framesPerSecond = nominal;
    return format;
}

VideoConversion planConversion(const std::filesystem::path& file, const VideoCut& cut) {
    const VideoFormat format = probeVideo(file);
    VideoConversion plan;
    const std::string colours = readColours(format, cut.matrix, plan.steps);
    if (format.interlaced) plan.steps.emplace_back("deinterlaced (yadif)");
    const std::string timing = retime(file, format.framesPerSecond, cut.framesPerSecond, plan.steps);
    const double scale = std::min(1.0 * cut.size.width / format.size.width, 1.0 * cut.size.height / format.size.height);
    const cv::Size fitted(std::max(1, cvRound(scale * format.size.width)),
                          std::max(1, cvRound(scale * format.size.height)));
    plan.content = {cv::Point((cut.size.width - fitted.width) / 2, (cut.size.height - fitted.height) / 2), fitted};
    if (fitted != format.size) {
        plan.steps.push_back(fmt::format("scaled from {}×{} to {}×{} (Lanczos)", format.size.width, format.size.height,
                                         fitted.width, fitted.height));
    }
    if (fitted != cut.size) plan.steps.emplace_back("padded with grey, which no score counts");
    plan.filters = fmt::format(
        "{}{},scale={}:{}:flags=lanczos+accurate_rnd+full_chroma_int{},format=rgb24,pad={}:{}:{}:{}:0x808080",
        format.interlaced ? "yadif," : "", timing, fitted.width, fitted.height, colours, cut.size.width,
        cut.size.height, plan.content.x, plan.content.y);
    return plan;
}

VideoReader::VideoReader(std::filesystem::path file, const VideoCut& cut, Progress progress)
    : file_(std::move(file)),
      cut_(cut),
      conversion_(planConversion(file_, cut)),
      progress_(std::move(progress)),
      ffmpeg_(std::make_unique<QProcess>()) {
    startOn(*ffmpeg_, "ffmpeg", fmt::format("-nostdin -xerror -ss {:.6f}", cut.startSeconds), file_,
            {"-map", "0:V:0", "-vf", QString::fromStdString(conversion_.filters), "-fps_mode", "passthrough",
             "-frames:v", QString::number(cut.frames), "-f", "rawvideo", "-pix_fmt", "rgba", "-"});
}

VideoReader::~VideoReader() {
    ffmpeg_->kill();
    ffmpeg_->waitForFinished();
}

cv::Mat4b VideoReader::next() {
    cv::Mat4b frame(cut_.size);
    const auto bytes = static_cast<qint64>(frame.total()) * frame.channels();
    while (ffmpeg_->bytesAvailable() < bytes) {
        progress_.throwIfCancelled();
        if (!ffmpeg_->waitForReadyRead(200) && ffmpeg_->state() == QProcess::NotRunning &&
            ffmpeg_->bytesAvailable() < bytes)
            fail();
    }
    ffmpeg_->read(frame.ptr<char>(), bytes);
    ++given_;
    return frame;
}

void VideoReader::fail() {
    const std::string complaint = complaintOf(*ffmpeg_);
    if (!complaint.empty()) throw InputError(file_, "ffmpeg cannot read it: " + complaint);
    throw InputError(file_, fmt::format("is too short: from {:g} s it has {} of the {} frames that a clip needs",
                                        cut_.startSeconds, given_, cut_.frames));
}

}  // namespace sightline
