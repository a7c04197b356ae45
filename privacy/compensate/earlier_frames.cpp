#include "privacy/compensate/earlier_frames.h"

#include <optional>

#include "core/process/parallel.h"
#include "privacy/compensate/changed_cells.h"
#include "privacy/compensate/depth_search.h"
#include "privacy/compensate/resample.h"

namespace sightline {
namespace {

struct Memory {
    FrameWarps warps;
    ChangedCells changed;
};

/// Whether the current frame looks through this point of the display, so that nothing can be there now.
bool seenThrough(const FrameWarps& current, DepthPoint point) {
    const DepthPoint there = current.frameFromDisplay(point);
    const cv::Rect2f frame(0, 0, current.frame.color.cols - 1.0F, current.frame.color.rows - 1.0F);
    if (there.nearness < 0 || !frame.contains({there.x, there.y}))
        return current.otherEye != nullptr && seenThrough(*current.otherEye, point);
    const cv::Point pixel(cvRound(there.x), cvRound(there.y));
    const float least = agreeingShare * there.nearness;
    return current.frame.nearness(pixel) < least && nearnessAround(current.frame, pixel).second < least;
}

/// Whether a nearer object's outline has tinted this pixel.
bool besideOutline(const SourceFrame& frame, cv::Point pixel) {
    const float* own = &frame.nearness(pixel);
    const auto stride = static_cast<std::ptrdiff_t>(frame.nearness.step1());
    return agreeingShare * std::max({own[-1], own[1], own[-stride], own[stride]}) > *own;
}

void recallBand(const FrameWarps& current, std::span<const std::optional<Memory>> memories,
                std::span<const HoleRun> runs, const Shores* shores, CompensatedView& view) {
    int count = runs.back().first + runs.back().end - runs.back().begin - runs.front().first;
    DepthPoints open(count);
    for (const HoleRun& run : runs) {
        float guess = 0;
        for (int x = run.begin; x < run.end; ++x) {
            const int index = run.first + x - run.begin;
            // The search corrects a guess, so one serves several pixels.
            if ((x - run.begin) % 4 == 0) guess = farSideOf(current, view.nearness, {x, run.y}, shores[index]).nearness;
            const int slot = index - runs.front().first;
            open.x[slot] = x;
            open.y[slot] = run.y;
            open.nearness[slot] = guess;
        }
    }

    DepthPoints found(count);
    for (const std::optional<Memory>& memory : memories) {
        searchFrame(memory->warps, open, count, found);
        const SourceFrame& frame = memory->warps.frame;
        // A search that ends far behind its guess has found something distant by looking past the wanted surface, as
        // from under the floor.
        constexpr float shareOfWidth = 0.1F;
        const float longestRetreat = shareOfWidth * frame.color.cols *
                                     memory->warps.displayFromFrame.visibleStep(view.color.cols, view.color.rows);
        int left = 0;
        for (int i = 0; i < count; ++i) {
            const DepthPoint point{open.x[i], open.y[i], found.nearness[i]};
            const cv::Point there(cvRound(found.x[i]), cvRound(found.y[i]));
            if (point.nearness >= std::max(0.0F, open.nearness[i] - longestRetreat) &&
                !memory->changed.contain(there) && !besideOutline(frame, there) && !seenThrough(current, point)) {
                const cv::Point pixel(static_cast<int>(point.x), static_cast<int>(point.y));
                view.color(pixel) = resampleAt(frame.color, found.x[i], found.y[i]);
                view.nearness(pixel) = point.nearness;
                continue;
            }
            open.x[left] = open.x[i];
            open.y[left] = open.y[i];
            open.nearness[left++] = open.nearness[i];
        }
        count = left;
    }
}

}  // namespace

void fillFromEarlierFrames(const FrameWarps& current, std::span<const SourceFrame* const> earlier,
                           std::span<const SourceFrame* const> otherEyes, const Camera& display,
                           CompensatedView& view) {
    if (view.unseen.pixels == 0) return;
    // Each is checked against its own eye's current frame, which overlaps it most.
    std::vector<std::pair<const SourceFrame*, const SourceFrame*>> thenAndNow;
    for (std::size_t age = 0; age < earlier.size(); ++age) {
        thenAndNow.emplace_back(earlier[age], &current.frame);
        if (age < otherEyes.size()) thenAndNow.emplace_back(otherEyes[age], &current.otherEye->frame);
    }
    std::vector<std::optional<Memory>> memories(thenAndNow.size());
    parallelFor(static_cast<int>(memories.size()), [&](int index) {
        const auto [then, now] = thenAndNow[index];
        memories[index].emplace(Memory{FrameWarps(*then, display), ChangedCells(*then, *now)});
    });
    const cv::Mat_<Shores> shores = findShores(view.nearness, view.unseen);
    const auto bands = view.unseen.bands();
    parallelFor(static_cast<int>(bands.size()),
                [&](int band) { recallBand(current, memories, bands[band], shores[0], view); });
}

}  // namespace sightline
