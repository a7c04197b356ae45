#include "scene/render/world_renderer.h"

#include <QCryptographicHash>

#include "core/process/parallel.h"
#include "scene/render/body_pass.h"
#include "scene/render/edge_smoothing.h"
#include "scene/render/tile_shader.h"

namespace sightline {
namespace {

/// Listing costs in proportion to the faces and tracing to the pixels, and they cost the same at about this ratio.
constexpr double mostFacesPerPixel = 2;

PartView viewOf(const Eigen::Isometry3d& worldFromPart, const Camera& camera) {
    const Eigen::Isometry3d partFromCamera = worldFromPart.inverse() * camera.pose.worldFromLocal();
    const auto ray = [&](double x, double y) -> Eigen::Vector3d {
        return partFromCamera.linear() * camera.localRay(x, y);
    };
    return {partFromCamera.translation().cast<float>(), ray(0, 0).cast<float>(), (ray(1, 0) - ray(0, 0)).cast<float>(),
            (ray(0, 1) - ray(0, 0)).cast<float>()};
}

std::vector<PartView> viewsOf(const BakedWorld& world, const Camera& camera, const Moment& moment) {
    std::vector<PartView> views{viewOf(Eigen::Isometry3d::Identity(), camera)};
    std::size_t carried = 0;
    for (const WorldPart& part : std::span(world.parts).subspan(1)) {
        std::optional<Eigen::Isometry3d> place;
        if (part.worldFromPart) {
            if (moment.seconds) place = part.worldFromPart(*moment.seconds).cast<double>();
        } else if (const std::size_t index = carried++; index < moment.carried.size() && moment.carried[index]) {
            place = moment.carried[index]->worldFromLocal();
        }
        views.push_back(place ? viewOf(*place, camera) : views.front());
        views.back().shown = place && views.back().eye.norm() < 1e12F;
    }
    return views;
}

}  // namespace

WorldRenderer::WorldRenderer(const World& world, const Progress& progress)
    : world_(std::make_shared<BakedWorld>(bakeWorld(world, progress))) {}

RgbdImage WorldRenderer::render(const Camera& camera, const Moment& moment, bool traceEveryRay) const {
    // Embree's results are undefined for rays that are not finite or start beyond 1e18.
    CV_Assert(camera.pose.position.norm() < 1e12 && camera.pose.orientation.coeffs().allFinite());
    const std::vector<PartView> views = viewsOf(*world_, camera, moment);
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
    drawBodies(*world_, camera, moment, target);
    const cv::Rect picture(0, 0, camera.width, camera.height);
    return {camera, target.color(picture), target.depth(picture)};
}

std::string WorldRenderer::digest() const {
    QCryptographicHash hash(QCryptographicHash::Md5);
    const auto add = [&](const auto* values, std::size_t count) {
        hash.addData(QByteArrayView(reinterpret_cast<const char*>(values), count * sizeof *values));
    };
    for (const Face& face : world_->faces) add(std::array{face.origin, face.alongU, face.alongV}.data(), 3);
    for (const FacePaint& paint : world_->paints) add(&paint.s, offsetof(FacePaint, tEnd) / sizeof(float) + 1);
    add(world_->texels.data(), world_->texels.size());
    for (const Mesh& mesh : world_->seeThrough ? std::span(world_->seeThrough->meshes) : std::span<const Mesh>()) {
        const Material& material = mesh.material;
        for (const auto* vectors : {&mesh.positions, &mesh.colors}) add(vectors->data(), vectors->size());
        add(mesh.uvs.data(), mesh.uvs.size());
        add(mesh.triangles.data(), mesh.triangles.size());
        add(&material.color, 1);
        add(&material.opacity, 1);
        for (const cv::Mat& picture : {cv::Mat(material.texture), cv::Mat(material.alpha)}) {
            for (int y = 0; y < picture.rows; ++y) add(picture.ptr(y), picture.cols * picture.elemSize());
        }
    }
    return hash.result().toHex().toStdString();
}

}  // namespace sightline
