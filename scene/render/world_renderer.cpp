#include "scene/render/world_renderer.h"

#include "core/process/parallel.h"
#include "scene/render/edge_smoothing.h"
#include "scene/render/tile_shader.h"

namespace sightline {
namespace {

/// Listing costs in proportion to the faces and tracing to the pixels, and they cost the same at about this ratio.
constexpr double mostFacesPerPixel = 2;

PartView viewOf(const WorldPart& part, const Camera& camera, double seconds) {
    const Eigen::Isometry3d worldFromPart =
        part.worldFromPart ? part.worldFromPart(seconds).cast<double>() : Eigen::Isometry3d::Identity();
    const Eigen::Isometry3d partFromCamera = worldFromPart.inverse() * camera.pose.worldFromLocal();
    const auto ray = [&](double x, double y) -> Eigen::Vector3d {
        return partFromCamera.linear() * camera.localRay(x, y);
    };
    return {partFromCamera.translation().cast<float>(), ray(0, 0).cast<float>(), (ray(1, 0) - ray(0, 0)).cast<float>(),
            (ray(0, 1) - ray(0, 0)).cast<float>()};
}

}  // namespace

WorldRenderer::WorldRenderer(const World& world, const Progress& progress)
    : world_(std::make_shared<BakedWorld>(bakeWorld(world, progress))) {}

RgbdImage WorldRenderer::render(const Camera& camera, double seconds, bool traceEveryRay) const {
    // Embree's results are undefined for rays that are not finite or start beyond 1e18.
    CV_Assert(camera.pose.position.norm() < 1e12 && camera.pose.orientation.coeffs().allFinite());
    std::vector<PartView> views;
    for (const WorldPart& part : world_->parts) views.push_back(viewOf(part, camera, seconds));
    const cv::Size size(cv::divUp(camera.width, tileWidth) * tileWidth,
                        cv::divUp(camera.height, tileHeight) * tileHeight);
    RenderTarget target{cv::Mat4b(size), cv::Mat1f(size), cv::Mat1i(size)};
    std::optional<FaceBins> bins;
    if (!traceEveryRay && world_->faces.size() < mostFacesPerPixel * size.area()) bins.emplace(*world_, views, size);
    parallelFor(size.height / tileHeight, [&](int row) {
        thread_local FaceBins::Lists lists;
        if (bins) bins->listRow(row, lists);
        for (cv::Point corner(0, row * tileHeight); corner.x < size.width; corner.x += tileWidth) {
            TileHits hits{};
            if (bins) {
                testFaces(lists[corner.x / tileWidth], corner, hits);
            } else {
                traceTile(*world_, views, corner, hits);
            }
            shadeTile(*world_, views[0], corner, hits, target);
        }
    });
    smoothEdges(*world_, views, target);
    const cv::Rect picture(0, 0, camera.width, camera.height);
    return {camera, target.color(picture), target.depth(picture)};
}

}  // namespace sightline
