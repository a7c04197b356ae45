#include "scene/render/face_bins.h"

#include "core/process/parallel.h"

namespace sightline {
namespace {

using Eigen::Array4f;
using Eigen::Vector3f;

/// The pixels that a face may cover. `pixelFromRay` takes a ray to (x, y, 1) times its depth.
cv::Rect windowOf(const Face& face, const Vector3f& eye, const Eigen::Matrix3f& pixelFromRay, cv::Size picture) {
    constexpr float lens = 1e-4F;
    const Vector3f origin = pixelFromRay * (face.origin - eye);
    const Vector3f alongU = pixelFromRay * face.alongU;
    const Vector3f alongV = pixelFromRay * face.alongV;
    const Array4f u(0, 1, face.isTriangle ? 0 : 1, 0);
    const Array4f v(0, 0, 1, 1);
    const auto corners = [&](int axis) -> Array4f { return origin[axis] + u * alongU[axis] + v * alongV[axis]; };
    const Array4f x = corners(0);
    const Array4f y = corners(1);
    const Array4f depth = corners(2);
    if (depth.maxCoeff() < lens) return {};

    Eigen::AlignedBox2f box;
    if (depth.minCoeff() >= lens) {
        box = {Eigen::Vector2f((x / depth).minCoeff(), (y / depth).minCoeff()),
               Eigen::Vector2f((x / depth).maxCoeff(), (y / depth).maxCoeff())};
    } else {
        for (int i = 0; i < 4; ++i) {
            const int next = (i + 1) % 4;
            if (depth[i] >= lens) box.extend(Eigen::Vector2f(x[i], y[i]) / depth[i]);
            if ((depth[i] >= lens) == (depth[next] >= lens)) continue;
            const float share = (lens - depth[i]) / (depth[next] - depth[i]);
            box.extend(Eigen::Vector2f(x[i] + share * (x[next] - x[i]), y[i] + share * (y[next] - y[i])) / lens);
        }
    }
    const auto within = [](float value, int size) { return static_cast<int>(std::clamp<float>(value, 0, size)); };
    const int left = within(box.min().x() + 0.99F, picture.width);
    const int top = within(box.min().y() + 0.99F, picture.height);
    return {left, top, within(box.max().x() + 1.01F, picture.width) - left,
            within(box.max().y() + 1.01F, picture.height) - top};
}

}  // namespace

ProjectedFace projectFace(const BakedWorld& world, int index, const PartView& view) {
    // Möller and Trumbore's three determinants, each of which is linear in the ray.
    const Face& face = world.faces[index];
    const Vector3f fromOrigin = view.eye - face.origin;
    const Vector3f normal = face.alongV.cross(face.alongU);
    const float volume = -normal.dot(fromOrigin);
    const auto inPixels = [&, scale = 1 / volume](const Vector3f& vector) -> Vector3f {
        return Vector3f(vector.dot(view.perColumn), vector.dot(view.perRow), vector.dot(view.corner)) * scale;
    };
    const Vector3f u = inPixels(face.alongV.cross(fromOrigin));
    const Vector3f v = inPixels(fromOrigin.cross(face.alongU));
    const Vector3f nearness = inPixels(normal);
    const auto edges = [&](int term) {
        const float slanted = nearness[term] - u[term] - v[term];
        return face.isTriangle ? Array4f(u[term], v[term], slanted, slanted)
                               : Array4f(u[term], v[term], nearness[term] - u[term], nearness[term] - v[term]);
    };
    // Faces overlap by a few thousandths of a pixel, so that rounding opens no gap between them.
    const Array4f overlap = 0.003F * (edges(0).abs() + edges(1).abs());
    return {edges(0), edges(1), edges(2) + overlap, nearness, std::abs(volume) / normal.norm(), index, {}};
}

FaceBins::FaceBins(const BakedWorld& world, const std::vector<PartView>& views, cv::Size picture)
    : columns_(picture.width / tileWidth), rows_(picture.height / tileHeight) {
    std::vector<Eigen::Matrix3f> pixelFromRay;
    pixelFromRay.reserve(views.size());
    for (const PartView& view : views) {
        pixelFromRay.emplace_back((Eigen::Matrix3f() << view.perColumn, view.perRow, view.corner).finished().inverse());
    }
    constexpr int batchSize = 1024;
    const auto count = static_cast<int>(world.faces.size());
    batches_.resize(cv::divUp(count, batchSize));
    parallelFor(static_cast<int>(batches_.size()), [&](int batch) {
        batches_[batch].reserve(batchSize / 2);
        for (int index = std::max(1, batch * batchSize); index < std::min(count, (batch + 1) * batchSize); ++index) {
            const Face& face = world.faces[index];
            if (!views[face.part].shown) continue;
            const cv::Rect window = windowOf(face, views[face.part].eye, pixelFromRay[face.part], picture);
            if (window.empty()) continue;
            ProjectedFace projected = projectFace(world, index, views[face.part]);
            projected.window = window;
            if (projected.planeDistance > 1e-5F) batches_[batch].push_back(projected);
        }
    });
    for (const std::vector<ProjectedFace>& batch : batches_) {
        for (const ProjectedFace& face : batch) {
            for (int row = face.window.y / tileHeight; row * tileHeight < face.window.br().y; ++row)
                rows_[row].push_back(&face);
        }
    }
}

void FaceBins::listRow(int row, Lists& tiles) const {
    tiles.resize(columns_);
    for (std::vector<Entry>& list : tiles) list.clear();
    // Nothing farther than this shows in a tile.
    std::vector<float> backdrop(columns_, 0.0F);
    constexpr float halfWidth = (tileWidth - 1) / 2.0F;
    constexpr float halfHeight = (tileHeight - 1) / 2.0F;
    const float y = row * tileHeight + halfHeight;
    for (const ProjectedFace* face : rows_[row]) {
        const Array4f edgesAtLeft = face->b * y + face->c;
        const Array4f edgeSpread = face->a.abs() * halfWidth + face->b.abs() * halfHeight;
        const float nearnessAtLeft = face->nearness[1] * y + face->nearness[2];
        const float spread = std::abs(face->nearness[0]) * halfWidth + std::abs(face->nearness[1]) * halfHeight;
        for (int column = face->window.x / tileWidth; column * tileWidth < face->window.br().x; ++column) {
            const float x = column * tileWidth + halfWidth;
            const Array4f edges = face->a * x + edgesAtLeft;
            const float nearness = face->nearness[0] * x + nearnessAtLeft;
            if (nearness + spread < backdrop[column] || (edges + edgeSpread).minCoeff() < 0) continue;
            tiles[column].push_back({face, nearness + spread});
            if ((edges - edgeSpread).minCoeff() > 0) backdrop[column] = std::max(backdrop[column], nearness - spread);
        }
    }
    for (int column = 0; column < columns_; ++column) {
        std::erase_if(tiles[column], [&](const Entry& entry) { return entry.nearest < backdrop[column]; });
    }
}

}  // namespace sightline
