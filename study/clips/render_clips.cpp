#include "study/clips/render_clips.h"

#include <fmt/format.h>

#include <QLockFile>
#include <opencv2/imgproc.hpp>
#include <set>
#include <span>

#include "core/base/error.h"
#include "core/files/files.h"
#include "core/process/parallel.h"
#include "privacy/quality/quality.h"
#include "study/clips/clip_file.h"
#include "study/clips/recipe.h"
#include "study/store/store.h"

namespace sightline::study {
namespace {

bool isPlayable(const std::filesystem::path& file, const Design& design) {
    try {
        const ClipReader reader(file);
        return reader.frames() == design.clipFrames() && reader.size() == cv::Size(design.width, design.height);
    } catch (const InputError&) {
        return false;
    }
}

/// Decodes every frame, which checks it against its own checksum.
bool isSound(const std::filesystem::path& file, const Progress& progress) {
    try {
        ClipReader reader(file);
        cv::Mat4b frame;
        for (int index = 0; index < reader.frames(); ++index) {
            progress.throwIfCancelled();
            reader.read(index, frame);
        }
        return true;
    } catch (const InputError&) {
        return false;
    }
}

/// `known` and, in rising order with them, the clips that are damaged inside.
std::vector<int> withDamagedClips(const std::filesystem::path& folder, const Study& study,
                                  const std::vector<int>& known, const Progress& progress) {
    const int count = study.design.clipCount();
    std::vector<char> bad(count);
    for (const int index : known) bad[index] = 1;
    std::atomic<int> done = 0;
    parallelFor(count, [&](int index) {
        progress.report(1.0 * done++ / count, "Checking the clips");
        if (bad[index] == 0 && !isSound(clipFile(folder, study.clips[index].recipe), progress)) bad[index] = 1;
    });
    std::vector<int> indices;
    for (int index = 0; index < count; ++index) {
        if (bad[index] != 0) indices.push_back(index);
    }
    return indices;
}

/// `indices` and, in rising order with them, the clips of the same excerpts that an earlier release made. Otherwise a
/// change in how Sightline draws would pass for a difference between conditions.
std::vector<int> withOlderSiblings(const Study& study, const std::vector<int>& indices) {
    const int conditions = static_cast<int>(study.design.conditions.size());
    std::set<int> all(indices.begin(), indices.end());
    for (const int index : indices) {
        for (int condition = 0; condition < conditions; ++condition) {
            const int sibling = study.design.clipIndex(condition, index / conditions);
            if (study.clips[sibling].generation != clipGeneration) all.insert(sibling);
        }
    }
    return {all.begin(), all.end()};
}

/// Whether an earlier release made the clip at `index`, and this one another of its excerpt.
bool mixesGenerations(const Study& study, int index) {
    const std::size_t conditions = study.design.conditions.size();
    const std::span siblings = std::span(study.clips).subspan(index - index % conditions, conditions);
    return study.clips[index].generation != clipGeneration &&
           std::ranges::count(siblings, clipGeneration, &Clip::generation) > 0;
}

/// A clip's scores, gathered frame by frame.
class ClipScorer {
public:
    explicit ClipScorer(const Design& design)
        : coverFrames_(std::max(1, cvRound(coverSeconds * design.framesPerSecond))) {}

    void add(const ClipFrame& frame) {
        if (frame.hazardInSight && !onset_) onset_ = frames_;
        if (frame.hazardInSight && frames_ < *onset_ + coverFrames_) covers_.push_back(frame.hazardCover);
        ++frames_;
        if (frame.reference.empty()) return;
        // Padding is alike in every clip, and would lift the scores.
        const cv::Rect part = frame.content.empty() ? cv::Rect({}, frame.picture.size()) : frame.content;
        const cv::Mat4b reference = frame.reference(part).clone();
        const cv::Mat4b picture = frame.picture(part).clone();
        squaredErrors_.push_back(meanSquaredError(reference, picture));
        similarities_.push_back(ssim(reference, picture));
    }

    void fillIn(Clip& clip) const {
        // From the mean error, because a mean of dB would be ruled by any frames that happen to be identical.
        const double squaredError = meanOf(squaredErrors_).value;
        clip.psnr = squaredError > 0 ? psnrOf(squaredError) : unknown;
        clip.ssim = meanOf(similarities_).value;
        clip.onset = onset_;
        clip.cover = meanOf(covers_).value;
    }

private:
    int coverFrames_;
    int frames_ = 0;
    std::optional<int> onset_;
    std::vector<double> covers_;
    std::vector<double> squaredErrors_;
    std::vector<double> similarities_;
};

Clip renderClip(const std::filesystem::path& folder, const Study& study, int index, bool frozen,
                const SourceOpener& open, const Progress& progress) {
    const Design& design = study.design;
    const int conditions = static_cast<int>(design.conditions.size());
    const Condition& condition = design.conditions[index % conditions];
    const Excerpt& excerpt = design.excerpts[index / conditions];
    const std::string stage = fmt::format("{}, {}", excerpt.name, condition.name);
    progress.report(0, stage);
    if (frozen && study.clips[index].recipe.empty()) {
        throw InputError(folder, "has answers that were given without clips; duplicate it to render them");
    }

    Clip clip = {frozen ? study.clips[index].recipe : recipeOf(design, index), inputsOf(design, index), ""};
    std::optional<ClipReader> first;
    if (isScoredAgainstFirst(design, index)) {
        first.emplace(clipFile(folder, study.clips[index - index % conditions].recipe));
    }
    const FrameSource source = open(design, condition, excerpt, progress.part(0, 0));
    const int frames = design.clipFrames();
    ClipWriter writer(clipFile(folder, clip.recipe), {design.width, design.height}, frames);
    ClipScorer scorer(design);
    for (int number = 0; number < frames; ++number) {
        progress.report(1.0 * number / frames, stage);
        ClipFrame frame = source();
        writer.add(frame.picture);
        if (first) {
            first->read(number, frame.reference);
            cv::cvtColor(frame.reference, frame.reference, cv::COLOR_BGRA2RGBA);
        }
        scorer.add(frame);
        clip.notes = frame.notes;
    }
    scorer.fillIn(clip);
    if (design.method == Method::Hazard && excerpt.hasHazard() && !clip.onset) {
        throw InputError(fmt::format("in excerpt \"{}\", \"{}\" never comes into sight", excerpt.name, excerpt.hazard));
    }
    clip.digest = writer.digest();
    if (frozen && clip.digest != study.clips[index].digest) {
        throw InputError(clipFile(folder, clip.recipe),
                         stage + " no longer renders as participants saw it; restore this file from a copy");
    }
    writer.finish();
    return clip;
}

/// Removes the clips of earlier designs, and what a killed render left half written.
void removeUnusedClips(const std::filesystem::path& folder, const std::vector<Clip>& clips) {
    std::set<std::filesystem::path> used;
    for (const Clip& clip : clips) used.insert(clipFile(folder, clip.recipe));
    for (const auto& entry : std::filesystem::directory_iterator(clipsFolder(folder))) {
        const std::string name = entry.path().filename();
        const bool ours = name.find_first_not_of("0123456789abcdef") == 20 && name.substr(20).starts_with(".clip");
        if (ours && !used.contains(entry.path())) std::filesystem::remove(entry.path());
    }
}

}  // namespace

std::vector<int> clipsToRender(const std::filesystem::path& folder, const Study& study) {
    if (study.design.isImported()) return {};
    const bool frozen = isFrozen(folder);
    std::vector<int> indices;
    for (int index = 0; index < study.design.clipCount(); ++index) {
        const Clip& clip = study.clips[index];
        // A copy on a lab machine has the clips but not their inputs, and is ready as it is.
        const std::string inputs = frozen || clip.recipe.empty() ? "" : inputsOf(study.design, index);
        const bool outdated = !inputs.empty() && inputs != clip.inputs;
        if (outdated || !isPlayable(clipFile(folder, clip.recipe), study.design)) indices.push_back(index);
        // A render that was cancelled can leave an excerpt with both.
        if (!frozen && mixesGenerations(study, index)) indices.push_back(index);
    }
    return frozen ? indices : withOlderSiblings(study, indices);
}

void requireReady(const std::filesystem::path& folder, const Progress& progress) {
    const Study study = loadStudyFor(folder, "");
    requireRunnable(study.design, folder);
    if (study.design.isImported()) throw InputError(folder, "holds imported answers, and has no clips to show");
    if (const std::size_t missing = clipsToRender(folder, study).size(); missing > 0) {
        throw InputError(folder, fmt::format("{} of its {} clips are missing or out of date; render them first",
                                             missing, study.clips.size()));
    }
    if (const std::vector<int> damaged = withDamagedClips(folder, study, {}, progress); !damaged.empty()) {
        throw InputError(clipFile(folder, study.clips[damaged[0]].recipe),
                         "is damaged; render the study's clips again");
    }
}

int renderClips(const std::filesystem::path& folder, const SourceOpener& open, const Progress& progress) {
    Study study = loadStudyFor(folder, "");
    requireRunnable(study.design, folder);
    if (study.design.isImported()) return 0;
    createFolder(clipsFolder(folder));
    QLockFile lock(QString::fromStdString(clipsFolder(folder) / "render.lock"));
    lock.setStaleLockTime(0);
    if (!lock.tryLock()) {
        const bool busy = lock.error() == QLockFile::LockFailedError;
        throw InputError(clipsFolder(folder), busy ? "another Sightline is rendering here" : "cannot write here");
    }
    removeUnusedClips(folder, study.clips);

    const bool frozen = isFrozen(folder);
    std::vector<int> indices = withDamagedClips(folder, study, clipsToRender(folder, study), progress.part(0, 0));
    if (!frozen) indices = withOlderSiblings(study, indices);
    if (!indices.empty()) checkVideos(study.design, progress.part(0, 0));
    const auto count = static_cast<double>(indices.size());
    double done = 0;
    for (const int index : indices) {
        const Clip clip =
            renderClip(folder, study, index, frozen, open, progress.part(done / count, (done + 1) / count));
        ++done;
        if (frozen) continue;
        saveClip(folder, clip);
        study.clips[index] = clip;
    }
    return static_cast<int>(indices.size());
}

void duplicateStudy(const std::filesystem::path& folder, const std::filesystem::path& copy, const Progress& progress) {
    Study study = loadStudyFor(folder, "");
    study.simulated = false;
    createStudy(copy, study);
    createFolder(clipsFolder(copy));
    for (std::size_t i = 0; i < study.clips.size(); ++i) {
        progress.report(static_cast<double>(i) / static_cast<double>(study.clips.size()), "Copying clips");
        const std::filesystem::path from = clipFile(folder, study.clips[i].recipe);
        const std::filesystem::path to = clipFile(copy, study.clips[i].recipe);
        // Clips are replaced, never changed in place, so a link is as good as a copy. One that fails is rendered again.
        std::error_code error;
        std::filesystem::create_hard_link(from, to, error);
        if (error) std::filesystem::copy_file(from, to, error);
    }
}

}  // namespace sightline::study
