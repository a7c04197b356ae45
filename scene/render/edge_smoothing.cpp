#include "scene/render/edge_smoothing.h"

#include <cstring>
#include <opencv2/core/utility.hpp>

#include "scene/render/face_bins.h"
#include "scene/support/parallel.h"

namespace sightline {
namespace {

/// A change to one pixel. Changes are made once all have been worked out from the unchanged picture.
struct EdgeMix {
    cv::Vec4b* pixel;
    cv::Vec4b other;
    int share;  ///< of 256
};

class EdgeFinder {
public:
    EdgeFinder(const BakedWorld& world, const std::vector<PartView>& views, RenderTarget& target)
        : world_(world), views_(views), target_(target) {}

    /// Looks at each pixel of row y and its neighbour at `step`, which is one right or one down.
    void scan(int y, cv::Point step, std::vector<EdgeMix>& mixes) {
        const int count = target_.faces.cols - step.x;
        marks_.resize(count + 1);
        const int* faces = target_.faces[y];
        const int* nextFaces = target_.faces[y + step.y] + step.x;
        std::uint8_t* __restrict marks = marks_.data();
        for (int x = 0; x < count; ++x) marks[x] = faces[x] != nextFaces[x] ? 1 : 0;
        marks[count] = 1;
        const auto next = [&](int x) {
            return static_cast<int>(static_cast<std::uint8_t*>(std::memchr(marks + x, 1, count + 1 - x)) - marks);
        };
        for (int x = next(0); x < count; x = next(x + 1)) examine({x, y}, cv::Point(x, y) + step, mixes);
    }

private:
    void examine(cv::Point front, cv::Point back, std::vector<EdgeMix>& mixes) {
        constexpr int faintest = 12;
        const cv::Vec4b first = target_.color(front);
        const cv::Vec4b second = target_.color(back);
        if (std::abs(first[0] - second[0]) + std::abs(first[1] - second[1]) + std::abs(first[2] - second[2]) < faintest)
            return;
        if (target_.depth(back) < target_.depth(front)) std::swap(front, back);
        if (!mixAtEdge(front, back, mixes)) mixAtEdge(back, front, mixes);
    }

    /// False if the face at `inside` does not end before `outside`.
    bool mixAtEdge(cv::Point inside, cv::Point outside, std::vector<EdgeMix>& mixes) {
        const int index = target_.faces(inside);
        if (index == 0) return false;
        ProjectedFace& edges = recent_[index % recent_.size()];
        if (edges.index != index) edges = projectFace(world_, index, views_[world_.faces[index].part]);
        const Eigen::Array4f room = edges.a * inside.x + edges.b * inside.y + edges.c;
        const Eigen::Array4f approach = edges.a * (inside.x - outside.x) + edges.b * (inside.y - outside.y);
        const Eigen::Array4f crossings = room.abs() / approach.max(1e-20F);
        const float crossing = crossings.minCoeff();
        if (!(crossing <= 1)) return false;
        // An edge is mixed once: across the rows if it is flat, and across the columns if it is steep.
        const int edge = crossings[0] == crossing ? 0 : crossings[1] == crossing ? 1 : crossings[2] == crossing ? 2 : 3;
        if (2 * approach[edge] < std::abs(edges.a[edge]) + std::abs(edges.b[edge])) return true;
        if (crossing > 0.5F) std::swap(inside, outside);
        mixes.push_back(
            {&target_.color(inside), target_.color(outside), static_cast<int>(256 * std::abs(crossing - 0.5F))});
        return true;
    }

    const BakedWorld& world_;
    const std::vector<PartView>& views_;
    RenderTarget& target_;
    std::vector<std::uint8_t> marks_;
    std::array<ProjectedFace, 256> recent_;
};

}  // namespace

void smoothEdges(const BakedWorld& world, const std::vector<PartView>& views, RenderTarget& target) {
    constexpr int bandHeight = 32;
    const int rows = target.faces.rows;
    std::vector<std::vector<EdgeMix>> bands(cv::divUp(rows, bandHeight));
    parallelFor(static_cast<int>(bands.size()), [&](int band) {
        EdgeFinder finder(world, views, target);
        for (int y = band * bandHeight; y < std::min((band + 1) * bandHeight, rows); ++y) {
            finder.scan(y, {1, 0}, bands[band]);
            if (y + 1 < rows) finder.scan(y, {0, 1}, bands[band]);
        }
    });
    for (const std::vector<EdgeMix>& mixes : bands) {
        for (const EdgeMix& mix : mixes) {
            for (int channel = 0; channel < 3; ++channel) {
                std::uint8_t& value = (*mix.pixel)[channel];
                value += ((mix.other[channel] - value) * mix.share + 128) >> 8;
            }
        }
    }
}

}  // namespace sightline
