#include "scene/render/baked_world.h"

#include <bit>
#include <map>
#include <opencv2/imgproc.hpp>

#include "scene/render/light_baker.h"
#include "scene/render/rgbd_image.h"
#include "scene/support/error.h"
#include "scene/support/progress.h"
#include "scene/world/world.h"

namespace sightline {
namespace {

using Corners = std::array<std::uint32_t, 4>;

/// Whether two triangles that share a diagonal make a parallelogram, in space and in the texture. Embree traces one
/// quad faster than two triangles, and its light has no seam.
bool formParallelogram(const Mesh& mesh, const std::array<std::uint32_t, 3>& first,
                       const std::array<std::uint32_t, 3>& second) {
    if (second[0] != first[0] || second[1] != first[2]) return false;
    const auto closes = [&](const auto& values) {
        const float gap = (values[first[0]] + values[first[2]] - values[first[1]] - values[second[2]]).norm();
        return gap <= 1e-3F * (values[first[0]] - values[first[2]]).norm();
    };
    return closes(mesh.positions) && closes(mesh.uvs);
}

/// A triangle repeats its last corner, which is how Embree takes it too.
std::vector<Corners> cornersOfFaces(const Mesh& mesh) {
    std::vector<Corners> faces;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const auto& triangle = mesh.triangles[i];
        const bool paired = i + 1 < mesh.triangles.size() && formParallelogram(mesh, triangle, mesh.triangles[i + 1]);
        faces.push_back({triangle[0], triangle[1], triangle[2], paired ? mesh.triangles[++i][2] : triangle[2]});
    }
    return faces;
}

class WorldBaker {
public:
    explicit WorldBaker(const cv::Mat3b& sky) : device_(rtcNewDevice(nullptr), rtcReleaseDevice) {
        if (!device_) throw std::runtime_error("Embree cannot start on this processor");
        baked.texels.assign(4, 0x01010101U * fullLight);
        const auto [start, side] = textureOf(sky);
        baked.faces.push_back({{0, 0, 0}, {0, 0, 0}, {0, 0, 0}});
        baked.paints.push_back({0, 1, 0, 0, 0, 1, 0, float(side), start, 1, 1, 0});
        surfaces.emplace_back();
    }

    void addPart(const Model& model, std::function<Eigen::Isometry3f(double)> worldFromPart) {
        const int firstFace = static_cast<int>(baked.faces.size());
        std::vector<Eigen::Vector3f> positions;
        std::vector<Corners> quads;
        for (const Mesh& mesh : model.meshes) {
            const auto first = static_cast<std::uint32_t>(positions.size());
            positions.insert(positions.end(), mesh.positions.begin(), mesh.positions.end());
            for (const Corners& corners : cornersOfFaces(mesh)) {
                addFace(mesh, corners);
                quads.push_back({first + corners[0], first + corners[1], first + corners[2], first + corners[3]});
            }
        }
        baked.parts.push_back({buildScene(positions, quads), firstFace, std::move(worldFromPart)});
    }

    BakedWorld baked;
    std::vector<FaceSurface> surfaces;

private:
    void addFace(const Mesh& mesh, const Corners& corners) {
        const auto atCorners = [&](const auto& values) {
            const auto& origin = values[corners[0]];
            return std::array{origin, (values[corners[1]] - origin).eval(), (values[corners[3]] - origin).eval()};
        };
        const auto place = atCorners(mesh.positions);
        auto uv = atCorners(mesh.uvs);
        uv[0] -= uv[0].array().floor().matrix();
        const auto [start, side] = textureOf(mesh.material.texture);
        const float area = place[1].cross(place[2]).norm();
        const float textureArea = std::abs(uv[1].x() * uv[2].y() - uv[1].y() * uv[2].x());
        const float density = area > 0 ? side * std::sqrt(textureArea / area) : 0;
        baked.faces.push_back(
            {place[0], place[1], place[2], corners[2] == corners[3], static_cast<int>(baked.parts.size())});
        baked.paints.push_back(
            {uv[0].x(), uv[1].x(), uv[2].x(), uv[0].y(), uv[1].y(), uv[2].y(), density, float(side), start, 1, 1, 0});
        surfaces.push_back({atCorners(mesh.normals), &mesh.material});
    }

    /// The start and side of a texture's mip chain, which is added on first use.
    std::pair<int, int> textureOf(const cv::Mat3b& texture) {
        const auto known = textures_.find(texture.data);
        if (known != textures_.end()) return known->second;
        constexpr unsigned largestSide = 2048;
        const cv::Mat3b picture = texture.empty() ? cv::Mat3b(1, 1, cv::Vec3b::all(255)) : texture;
        const auto side =
            static_cast<int>(std::min(largestSide, std::bit_ceil<unsigned>(std::max(picture.rows, picture.cols))));
        cv::Mat4b chain(2 * side + std::bit_width<unsigned>(side), side + 1, cv::Vec4b());
        cv::Mat4b level = withAlpha(picture);
        for (int n = side, number = 0; n >= 1; n /= 2, ++number) {
            cv::resize(level, level, {n, n}, 0, 0,
                       n < std::max(level.rows, level.cols) ? cv::INTER_AREA : cv::INTER_LINEAR);
            cv::copyMakeBorder(level, chain(cv::Rect(0, 2 * (side - n) + number, n + 1, n + 1)), 0, 1, 0, 1,
                               cv::BORDER_WRAP);
        }
        const auto start = static_cast<int>(baked.texels.size());
        if (start + chain.total() > 1U << 29) throw InputError("the world's textures need more than 2 GB");
        baked.texels.insert(baked.texels.end(), chain.ptr<std::uint32_t>(), chain.ptr<std::uint32_t>() + chain.total());
        return textures_[texture.data] = {start, side};
    }

    std::shared_ptr<RTCSceneTy> buildScene(const std::vector<Eigen::Vector3f>& positions,
                                           const std::vector<Corners>& quads) {
        std::shared_ptr<RTCSceneTy> scene(rtcNewScene(device_.get()), rtcReleaseScene);
        RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_QUAD);
        const auto fill = [&](RTCBufferType type, RTCFormat format, const auto& items) {
            void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof items[0], items.size());
            if (buffer != nullptr) std::memcpy(buffer, items.data(), items.size() * sizeof items[0]);
        };
        fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, positions);
        fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT4, quads);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene.get(), geometry);
        rtcReleaseGeometry(geometry);
        rtcCommitScene(scene.get());
        if (rtcGetDeviceError(device_.get()) != RTC_ERROR_NONE)
            throw std::runtime_error("Embree could not build the world");
        return scene;
    }

    std::shared_ptr<RTCDeviceTy> device_;
    std::map<const std::uint8_t*, std::pair<int, int>> textures_;
};

}  // namespace

BakedWorld bakeWorld(const World& world, const Progress& progress) {
    progress.report(0, "Building the world");
    WorldBaker baker(world.sky);
    baker.addPart(world.scenery, {});
    for (const Mover& mover : world.movers) baker.addPart(mover.model, mover.worldFromModel);
    bakeLight(world.lighting, baker.surfaces, baker.baked, progress);
    return std::move(baker.baked);
}

}  // namespace sightline
