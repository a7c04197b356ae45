#include "scene/render/edge_smoothing.h"

#include <cstring>
#include <opencv2/core/utility.hpp>

#include "core/process/parallel.h"
#include "scene/render/face_bins.h"

namespace sightline {
namespace {

/// A change to one pixel. Changes are made once all have been worked out from the unchanged picture.
struct EdgeMix {
    cv::Vec4b* pixel;
    cv::Vec4b other;
    int share;  ///< of 256
};

/// An edge on the way from one pixel to the next.
struct Crossing {
    /// Of the way.
    float share = 0;
    /// The way meets the edge at more than 45°.
    bool headOn = false;
};

/// Whether some channel of two RGBA words differs by about 8 levels or more. It has no branch, so it can be vectorised.
bool visiblyDiffer(std::uint32_t first, std::uint32_t second) {
    // Each byte is 130 plus a quarter of the difference, which cannot spill into the next one.
    const std::uint32_t quarters = (first >> 2 & 0x3f3f3f) + 0x828282 - (second >> 2 & 0x3f3f3f);
    return (quarters & 0xfcfcfc) != 0x808080;
}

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
        const auto* colors = target_.color.ptr<std::uint32_t>(y);
        const auto* nextColors = target_.color.ptr<std::uint32_t>(y + step.y) + step.x;
        for (int x = 0; x < count; ++x) marks[x] = (faces[x] != nextFaces[x]) & visiblyDiffer(colors[x], nextColors[x]);
        marks[count] = 1;
        const auto next = [&](int x) {
            return static_cast<int>(static_cast<std::uint8_t*>(std::memchr(marks + x, 1, count + 1 - x)) - marks);
        };
        for (int x = next(0); x < count; x = next(x + 1)) examine({x, y}, cv::Point(x, y) + step, mixes);
    }

private:
    void examine(cv::Point front, cv::Point back, std::vector<EdgeMix>& mixes) {
        if (target_.depth(back) < target_.depth(front)) std::swap(front, back);
        Crossing crossing = outline(front, back);
        if (crossing.share > 1) crossing = crease(front, back);
        // An edge is mixed once: across the rows if it is flat, and across the columns if it is steep.
        if (!(crossing.share >= 0 && crossing.share <= 1) || !crossing.headOn) return;
        if (crossing.share > 0.5F) std::swap(front, back);
        mixes.push_back(
            {&target_.color(front), target_.color(back), static_cast<int>(256 * std::abs(crossing.share - 0.5F))});
    }

    const ProjectedFace& projected(int index) {
        ProjectedFace& face = recent_[index % recent_.size()];
        if (face.index != index) face = projectFace(world_, index, views_[world_.faces[index].part]);
        return face;
    }

    /// Where the surface at `inside` ends on the way to `outside`. It may run on over faces too thin to have a pixel.
    Crossing outline(cv::Point inside, cv::Point outside) {
        constexpr int mostFaces = 4;
        const cv::Point2f step = outside - inside;
        Crossing crossing;
        int index = target_.faces(inside);
        for (int count = 0; count < mostFaces; ++count) {
            const ProjectedFace& face = projected(index);
            const Eigen::Array4f room = face.a * inside.x + face.b * inside.y + face.c;
            const Eigen::Array4f approach = -(face.a * step.x + face.b * step.y);
            const Eigen::Array4f exits = room.abs() / approach.max(1e-20F);
            const float exit = exits.minCoeff();
            // Round an outline, the next face folds back behind this one.
            if (count > 0 && !((room - approach * (crossing.share + 0.02F)).minCoeff() >= 0)) break;
            const int edge = exits[0] == exit ? 0 : exits[1] == exit ? 1 : exits[2] == exit ? 2 : 3;
            crossing = {exit, 2 * approach[edge] >= std::abs(face.a[edge]) + std::abs(face.b[edge])};
            index = world_.neighbours[index][edge];
            if (exit > 1 || index == 0 || index == target_.faces(outside)) break;
        }
        return crossing;
    }

    /// Where the faces at two pixels pass through each other, or else where the second one ends.
    Crossing crease(cv::Point first, cv::Point second) {
        if (target_.faces(second) == 0) return {1, true};
        const Eigen::Vector3f own = projected(target_.faces(first)).nearness;
        const Eigen::Vector3f lead = own - projected(target_.faces(second)).nearness;
        const float approach = lead.x() * (first.x - second.x) + lead.y() * (first.y - second.y);
        const float share = lead.dot(Eigen::Vector3f(first.x, first.y, 1)) / approach;
        if (share >= 0 && share <= 1) return {share, 2 * std::abs(approach) >= std::abs(lead.x()) + std::abs(lead.y())};
        const Crossing back = outline(second, first);
        return {1 - back.share, back.headOn};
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
