#include <fmt/format.h>

#include <QDir>
#include <set>

#include "core/base/error.h"
#include "core/video/video_reader.h"
#include "study/clips/frame_source.h"
#include "study/clips/recipe.h"
#include "study/design/templates.h"

namespace sightline::study {
namespace {

VideoCut cutOf(const Design& design, const Condition& condition, const Excerpt& excerpt) {
    return {{design.width, design.height},
            design.framesPerSecond,
            excerpt.startSeconds,
            design.clipFrames(),
            condition.matrix};
}

QFileInfoList videosIn(const QString& folder) {
    static const QStringList patterns = {"*.mp4", "*.m4v", "*.mov", "*.mkv", "*.webm",
                                         "*.avi", "*.y4m", "*.ts",  "*.mpg"};
    return QDir(folder).entryInfoList(patterns, QDir::Files, QDir::Name);
}

/// The first video's size and rate, and the length of the shortest up to what P.910 advises.
void adoptFormat(Design& design, const Progress& progress) {
    constexpr double longestSeconds = 10;
    double seconds = longestSeconds;
    int done = 0;
    for (const Condition& condition : design.conditions) {
        for (const Excerpt& excerpt : design.excerpts) {
            progress.report(1.0 * done / design.clipCount(), "Reading the videos");
            const VideoFormat format = probeVideo(videoFileOf(condition, excerpt));
            if (format.seconds > 0) seconds = std::min(seconds, format.seconds);
            if (done++ > 0) continue;
            const double scale = std::min({1.0, 3840.0 / format.size.width, 2160.0 / format.size.height});
            design.width = cvRound(scale * format.size.width);
            design.height = cvRound(scale * format.size.height);
            design.framesPerSecond = std::round(1000 * format.framesPerSecond) / 1000;
        }
    }
    design.clipSeconds = std::floor(10 * seconds + 1e-6) / 10;
}

}  // namespace

FrameSource openVideoSource(const Design& design, const Condition& condition, const Excerpt& excerpt,
                            const Progress& progress) {
    const auto reader =
        std::make_shared<VideoReader>(videoFileOf(condition, excerpt), cutOf(design, condition, excerpt), progress);
    return [reader] { return ClipFrame{reader->next(), {}, reader->conversion().content, reader->conversion().steps}; };
}

void checkVideos(const Design& design, const Progress& progress) {
    std::set<std::filesystem::path> checked;
    int done = 0;
    for (const Condition& condition : design.conditions) {
        for (const Excerpt& excerpt : design.excerpts) {
            ++done;
            const std::filesystem::path file = videoFileOf(condition, excerpt);
            std::error_code ignored;
            if (condition.source != Source::Video || !is_regular_file(file, ignored) || !checked.insert(file).second)
                continue;
            progress.report(1.0 * done / design.clipCount(), "Checking the videos");
            planConversion(file, cutOf(design, condition, excerpt));
        }
    }
}

Design designForVideos(const std::filesystem::path& folder, const Progress& progress) {
    Design design = videoRatingTemplate();
    std::set<std::string> excerpts;
    for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
        const QFileInfoList videos = videosIn(entry.filePath());
        if (videos.empty()) continue;
        for (const QFileInfo& video : videos) excerpts.insert(video.completeBaseName().toStdString());
        Condition condition;
        condition.name = entry.fileName().toStdString();
        condition.source = Source::Video;
        condition.video = (entry.absoluteFilePath() + "/{excerpt}." + videos.front().suffix()).toStdString();
        const bool isReference = QStringList{"reference", "original", "source"}.contains(entry.fileName().toLower());
        design.hiddenReference = design.hiddenReference || isReference;
        design.conditions.insert(isReference ? design.conditions.begin() : design.conditions.end(), condition);
    }
    if (design.conditions.empty()) {
        throw InputError(folder,
                         "needs a sub-folder for each condition, with the same video names in each, as in "
                         "reference/park.mp4 and compressed/park.mp4");
    }
    if (design.conditions.size() > maxConditions || excerpts.size() > maxExcerpts) {
        throw InputError(folder, fmt::format("has {} conditions and {} excerpts; the limits are {} and {}",
                                             design.conditions.size(), excerpts.size(), maxConditions, maxExcerpts));
    }
    for (const std::string& name : excerpts) design.excerpts.emplace_back().name = name;
    adoptFormat(design, progress);
    return design;
}

}  // namespace sightline::study
