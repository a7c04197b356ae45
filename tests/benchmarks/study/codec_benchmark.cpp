#include <sys/resource.h>

#include <QFile>
#include <QProcess>
#include <QTemporaryDir>

#include "study/clips/frame_codec.h"
#include "study/clips/frame_source.h"
#include "study/design/templates.h"
#include "tests/benchmarks/benchmark.h"

namespace sightline::study {
namespace {

/// Processor time of this thread and its finished children, so that other load does not count.
double processorMilliseconds(const std::function<void()>& work) {
    const auto now = [] {
        double total = 0;
        for (const auto who : {RUSAGE_THREAD, RUSAGE_CHILDREN}) {
            rusage usage{};
            getrusage(who, &usage);
            total +=
                1e3 * static_cast<double>(usage.ru_utime.tv_sec) + 1e-3 * static_cast<double>(usage.ru_utime.tv_usec);
        }
        return total;
    };
    const double before = now();
    work();
    return now() - before;
}

void runFfmpeg(const QString& arguments) {
    if (QProcess::execute("ffmpeg", ("-loglevel error -y " + arguments).split(' ')) != 0)
        throw std::runtime_error("ffmpeg failed");
}

}  // namespace

SIGHTLINE_BENCHMARK(studyCodec) {
    constexpr int frames = 100;
    const Design design = templateNamed("paper");
    const FrameSource source = clipSources()(design, design.conditions.back(), design.excerpts.front(), {});
    const QTemporaryDir scratch;
    QFile raw(scratch.filePath("raw"));
    if (!raw.open(QIODevice::WriteOnly)) throw std::runtime_error("cannot write the frames");
    std::vector<std::string> coded;
    double encoding = 0;
    double bytes = 0;
    cv::Mat4b picture;
    for (int frame = 0; frame < frames; ++frame) {
        picture = source().picture;
        raw.write(picture.ptr<char>(), 4 * static_cast<qint64>(picture.total()));
        encoding += processorMilliseconds([&] { coded.push_back(encodeFrame(picture)); });
        bytes += static_cast<double>(coded.back().size());
    }
    raw.close();
    const auto reportCodec = [](const std::string& name, double size, double encodeMs, double decodeMs) {
        benchmark::report(name + ": a 960×540 frame in Nature", size / frames / 1e3, "kB");
        benchmark::report(name + ": encode", encodeMs / frames, "ms");
        benchmark::report(name + ": decode", decodeMs / frames, "ms");
    };
    FrameDecoder decoder;
    reportCodec("clip", bytes, encoding, processorMilliseconds([&] {
                    for (const std::string& frame : coded) {
                        if (!decoder.decode(frame, picture)) throw std::runtime_error("a frame is damaged");
                    }
                }));

    // The Golomb–Rice coder is FFV1's fastest. What ffmpeg spends on starting and reading is taken off.
    const QString input = "-f rawvideo -pixel_format rgb0 -video_size 960x540 -i " + raw.fileName();
    const QString video = scratch.filePath("ffv1.mkv");
    const double overhead = processorMilliseconds([&] { runFfmpeg(input + " -c:v copy -f null -"); });
    const double encoded = processorMilliseconds(
        [&] { runFfmpeg(input + " -threads 1 -c:v ffv1 -coder rice -g 1 -pix_fmt bgr0 " + video); });
    const double decoded = processorMilliseconds([&] { runFfmpeg("-threads 1 -i " + video + " -f null -"); });
    reportCodec("FFV1", static_cast<double>(QFile(video).size()), encoded - overhead, decoded - overhead);
}

}  // namespace sightline::study
