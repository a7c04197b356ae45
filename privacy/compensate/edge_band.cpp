#include "privacy/compensate/edge_band.h"

#include <opencv2/core/hal/intrin.hpp>
#include <optional>

#include "privacy/compensate/edge_forecast.h"

namespace sightline {
namespace {

struct BandPixel {
    Eigen::Array4f color;
    float nearness;
};

class EdgeBand {
public:
    explicit EdgeBand(const FrameWarps& warps)
        : warps_(warps),
          last_(warps.frame.color.cols - 1, warps.frame.color.rows - 1),
          edges_{{{warps.frame.color, {1, 0}},
                  {warps.frame.color, {-1, 0}},
                  {warps.frame.color, {0, 1}},
                  {warps.frame.color, {0, -1}}}} {}

    /// Nothing if the pixel falls within the frame, or behind it.
    std::optional<BandPixel> at(cv::Point pixel, float nearness) {
        constexpr int rounds = 2;
        for (int round = 1;; ++round) {
            const DepthPoint there = warps_.frameFromDisplay({float(pixel.x), float(pixel.y), nearness});
            const cv::Point2f edge(std::clamp(there.x, 0.0F, last_.x), std::clamp(there.y, 0.0F, last_.y));
            const cv::Point2f beyond(std::abs(there.x - edge.x), std::abs(there.y - edge.y));
            if (there.nearness < 0 || !(std::max(beyond.x, beyond.y) > 0)) return {};
            const float atEdge = warps_.frame.nearness(cvRound(edge.y), cvRound(edge.x));
            if (round == rounds || std::abs(atEdge - there.nearness) <= sameSurfaceShare * atEdge) {
                return BandPixel{beyond.x > beyond.y ? edges_[there.x < 0 ? 0 : 1].at(edge.y, beyond.x)
                                                     : edges_[there.y < 0 ? 2 : 3].at(edge.x, beyond.y),
                                 nearness};
            }
            nearness = warps_.displayFromFrame({there.x, there.y, atEdge}).nearness;
            if (nearness < 0) return {};
        }
    }

private:
    const FrameWarps& warps_;
    cv::Point2f last_;
    std::array<EdgeForecast, 4> edges_;
};

/// Pixels [first, end) of a row blend from one sample towards the next.
void paintBetween(const BandPixel& from, const BandPixel& to, int first, int end, cv::Vec4b* colors, float* nearness) {
    const Eigen::Array4f step = (to.color - from.color) / static_cast<float>(end - first);
    Eigen::Array4f color = from.color;
    for (int x = first; x < end; ++x, color += step) {
        const cv::v_int32x4 whole = cv::v_round(cv::v_load(color.data()));
        const cv::v_int16x8 halves = cv::v_pack(whole, whole);
        const std::uint32_t word = cv::v_reinterpret_as_u32(cv::v_pack_u(halves, halves)).get0();
        std::memcpy(colors[x].val, &word, sizeof word);
        nearness[x] = from.nearness;
    }
}

}  // namespace

void fillBeyondEdges(const FrameWarps& warps, CompensatedView& view) {
    EdgeBand band(warps);
    const int stride = 2 * EdgeForecast::cellSideFor(view.color.size());
    for (const HoleRun& run : view.guessed.runs) {
        float* nearness = view.nearness[run.y];
        // The search starts from the farther of the run's ends, as a hole most often shows that.
        float guess = run.begin > 0 ? nearness[run.begin - 1] : INFINITY;
        if (run.end < view.color.cols) guess = std::min(guess, nearness[run.end]);
        if (std::isinf(guess)) guess = warps.frame.nearness(warps.frame.color.rows / 2, warps.frame.color.cols / 2);

        std::optional<BandPixel> from = band.at({run.begin, run.y}, guess);
        // A frame is convex, so a run with both ends in it lies in it.
        if (!from && !band.at({run.end - 1, run.y}, guess)) continue;
        for (int x = run.begin; x < run.end; x += stride) {
            const int end = std::min(x + stride, run.end);
            const std::optional<BandPixel> to = band.at({std::min(end, run.end - 1), run.y}, guess);
            if (from || to) paintBetween(from ? *from : *to, to ? *to : *from, x, end, view.color[run.y], nearness);
            from = to;
        }
    }
}

}  // namespace sightline
