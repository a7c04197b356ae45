#include "scene/render/baked_world.h"

#include <bit>
#include <map>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/pictures/image_file.h"
#include "scene/geometry/embree.h"
#include "scene/render/light_baker.h"
#include "scene/render/material_look.h"
#include "scene/render/rgbd_image.h"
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
    return closes(mesh.positions) && closes(mesh.uvs) && (mesh.colors.empty() || closes(mesh.colors));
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

/// Faces are neighbours where they have an edge with the same middle, to about a millimetre.
std::vector<std::array<int, 4>> findNeighbours(const std::vector<Face>& faces) {
    std::vector<std::array<int, 4>> neighbours(faces.size());
    std::vector<std::pair<std::array<float, 4>, int>> edges;
    for (int index = 1; index < std::ssize(faces); ++index) {
        const Face& face = faces[index];
        const std::array<Eigen::Vector2f, 4> middles{
            {{0, 0.5F}, {0.5F, 0}, {face.isTriangle ? 0.5F : 1, 0.5F}, {0.5F, 1}}};
        for (int edge = 0; edge < (face.isTriangle ? 3 : 4); ++edge) {
            const Eigen::Vector3f middle =
                face.origin + middles[edge].x() * face.alongU + middles[edge].y() * face.alongV;
            const Eigen::Array3f cell = (1024 * middle).array().round();
            edges.push_back({{cell.x(), cell.y(), cell.z(), float(face.part)}, 4 * index + edge});
        }
    }
    std::ranges::sort(edges);
    for (std::size_t i = 1; i < edges.size(); ++i) {
        if (edges[i].first != edges[i - 1].first) continue;
        neighbours[edges[i].second / 4][edges[i].second % 4] = edges[i - 1].second / 4;
        neighbours[edges[i - 1].second / 4][edges[i - 1].second % 4] = edges[i].second / 4;
    }
    return neighbours;
}

/// Texels per metre, along or across the face's first edge, whichever is more.
float texelDensity(const std::array<Eigen::Vector3f, 3>& place, const std::array<Eigen::Vector2f, 3>& uv, float side) {
    const Eigen::Vector3f first = place[1].normalized();
    const Eigen::Vector2f along = uv[1] / place[1].norm();
    const Eigen::Vector2f across = (uv[2] - along * place[2].dot(first)) / place[2].cross(first).norm();
    const float density = side * std::max(along.norm(), across.norm());
    return std::isfinite(density) ? density : 0;
}

struct StoredTexture {
    int start = 0;
    float side = 1;
    /// An oblong picture is repeated to fill the square, and takes this share of it each way.
    Eigen::Vector2f share;
};

/// The pixels, and whether they mirror along u and along v.
using TextureKey = std::tuple<const std::uint8_t*, bool, bool>;

class WorldBaker {
public:
    explicit WorldBaker(const cv::Mat3b& sky) : device_(rtcNewDevice(nullptr), rtcReleaseDevice) {
        if (!device_) throw std::runtime_error("Embree cannot start on this processor");
        baked.texels.assign(4, 0x01010101U * fullLight);
        const StoredTexture stored = textureOf({.texture = sky});
        baked.faces.push_back({{0, 0, 0}, {0, 0, 0}, {0, 0, 0}});
        baked.paints.push_back({0, 1, 0, 0, 0, 1, 0, stored.side, stored.start, 1, 1, 0});
        surfaces.emplace_back();
    }

    void addPart(const Model& model, std::function<Eigen::Isometry3f(double)> worldFromPart) {
        const int firstFace = static_cast<int>(baked.faces.size());
        std::vector<Eigen::Vector3f> positions;
        std::vector<Corners> quads;
        for (const Mesh& mesh : model.meshes) {
            if (needsBlending(mesh.material)) continue;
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
        const Material& material = mesh.material;
        const StoredTexture stored = textureOf(material);
        Eigen::Vector2f end = Eigen::Vector2f::Zero();
        for (int axis = 0; axis < 2; ++axis) {
            const Wrap wrap = material.texture.empty() ? Wrap::Repeat : material.wrap[axis];
            for (Eigen::Vector2f& part : uv) part[axis] *= stored.share[axis] / (wrap == Wrap::Mirror ? 2 : 1);
            if (wrap == Wrap::Clamp) {
                end[axis] = stored.share[axis];
                baked.clampsTextures = true;
            } else {
                uv[0][axis] -= std::floor(uv[0][axis]);
            }
        }
        baked.faces.push_back(
            {place[0], place[1], place[2], corners[2] == corners[3], static_cast<int>(baked.parts.size())});
        baked.paints.push_back({uv[0].x(), uv[1].x(), uv[2].x(), uv[0].y(), uv[1].y(), uv[2].y(),
                                texelDensity(place, uv, stored.side), stored.side, stored.start, 1, 1, 0, end.x(),
                                end.y()});
        FaceSurface& surface = surfaces.emplace_back(FaceSurface{atCorners(mesh.normals), &material});
        if (!mesh.colors.empty()) surface.color = atCorners(mesh.colors);
        // A face has one grid of light, so a two-sided one gets that of the side which people see.
        if (material.doubleSided && baked.parts.empty() && surface.normal[0].dot(walkersEye - place[0]) < 0) {
            for (Eigen::Vector3f& part : surface.normal) part = -part;
        }
    }

    /// A texture's mip chain is added on first use. One that mirrors is stored beside its mirror image.
    StoredTexture textureOf(const Material& material) {
        const TextureKey key(material.texture.data, material.wrap[0] == Wrap::Mirror, material.wrap[1] == Wrap::Mirror);
        const auto known = textures_.find(key);
        if (known != textures_.end()) return known->second;
        constexpr unsigned largestSide = 2048;
        const cv::Mat3b single = material.texture.empty() ? cv::Mat3b(1, 1, cv::Vec3b::all(255)) : material.texture;
        cv::Mat3b picture;
        cv::copyMakeBorder(single, picture, 0, std::get<2>(key) ? single.rows : 0, 0,
                           std::get<1>(key) ? single.cols : 0, cv::BORDER_REFLECT | cv::BORDER_ISOLATED);
        const auto fit = [&](int length) {
            return static_cast<int>(std::min(largestSide, std::bit_ceil<unsigned>(length)));
        };
        cv::Mat4b fitted;
        cv::resize(withAlpha(picture), fitted, {fit(picture.cols), fit(picture.rows)}, 0, 0, cv::INTER_AREA);
        const int side = std::max(fitted.rows, fitted.cols);
        cv::Mat4b chain(2 * side + std::bit_width<unsigned>(side), side + 1, cv::Vec4b());
        cv::Mat4b level = cv::repeat(fitted, side / fitted.rows, side / fitted.cols);
        for (int n = side, number = 0; n >= 1; n /= 2, ++number) {
            cv::resize(level, level, {n, n}, 0, 0, cv::INTER_AREA);
            cv::copyMakeBorder(level, chain(cv::Rect(0, 2 * (side - n) + number, n + 1, n + 1)), 0, 1, 0, 1,
                               cv::BORDER_WRAP);
        }
        const auto start = static_cast<int>(baked.texels.size());
        if (start + chain.total() > 1U << 29) throw InputError("the world's textures need more than 2 GB");
        baked.texels.insert(baked.texels.end(), chain.ptr<std::uint32_t>(), chain.ptr<std::uint32_t>() + chain.total());
        return textures_[key] = {start, float(side), Eigen::Vector2f(fitted.cols, fitted.rows) / side};
    }

    std::shared_ptr<RTCSceneTy> buildScene(const std::vector<Eigen::Vector3f>& positions,
                                           const std::vector<Corners>& quads) {
        // Embree 3 crashes if a scene holds the last reference to its device, so the deleter keeps one.
        std::shared_ptr<RTCSceneTy> scene(rtcNewScene(device_.get()),
                                          [device = device_](RTCScene done) { rtcReleaseScene(done); });
        RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_QUAD);
        setEmbreeBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, positions);
        setEmbreeBuffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT4, quads);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene.get(), geometry);
        rtcReleaseGeometry(geometry);
        rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
        rtcCommitScene(scene.get());
        if (rtcGetDeviceError(device_.get()) != RTC_ERROR_NONE)
            throw std::runtime_error("Embree could not build the world");
        return scene;
    }

    std::shared_ptr<RTCDeviceTy> device_;
    std::map<TextureKey, StoredTexture> textures_;
};

}  // namespace

BakedWorld bakeWorld(const World& world, const Progress& progress) {
    progress.report(0, "Building the world");
    WorldBaker baker(world.sky);
    baker.addPart(world.scenery, {});
    for (const Mover& mover : world.movers) baker.addPart(mover.model, mover.worldFromModel);
    for (const Model& model : world.carried) baker.addPart(model, {});
    Model seeThrough;
    std::ranges::copy_if(world.scenery.meshes, std::back_inserter(seeThrough.meshes), needsBlending, &Mesh::material);
    if (!seeThrough.meshes.empty()) baker.baked.seeThrough = std::make_shared<Model>(std::move(seeThrough));
    baker.baked.lighting = world.lighting;
    baker.baked.neighbours = findNeighbours(baker.baked.faces);
    bakeLight(world.lighting, baker.surfaces, baker.baked, progress);
    return std::move(baker.baked);
}

}  // namespace sightline
