#include "scene/render/tile_shader.h"

#include <cstddef>
#include <cstring>
#include <limits>

#include "scene/world/world.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/render/tile_shader.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "scene/render/texture_vectors.h"

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {
namespace {

struct RayPlaces {
    HWY_ALIGN float column[tileRays];
    HWY_ALIGN float row[tileRays];
};

constexpr RayPlaces rayPlaces = [] {
    RayPlaces places{};
    for (int ray = 0; ray < tileRays; ++ray) {
        places.column[ray] = static_cast<float>(columnOfRay(ray));
        places.row[ray] = static_cast<float>(rowOfRay(ray));
    }
    return places;
}();

/// a · x + b · y + c for the rays from `i` on, with x and y counted from the tile's corner.
HWY_INLINE Vector linearAt(std::size_t i, Vector a, Vector b, Vector c) {
    const Floats d;
    return hn::MulAdd(a, hn::Load(d, rayPlaces.column + i), hn::MulAdd(b, hn::Load(d, rayPlaces.row + i), c));
}

HWY_INLINE void testFace(const ProjectedFace& face, cv::Point corner, TileHits& hits) {
    const Floats d;
    const auto linear = [&](float a, float b, float c) HWY_ATTR {
        return [a = hn::Set(d, a), b = hn::Set(d, b), c = hn::Set(d, a * corner.x + b * corner.y + c)](std::size_t i)
                   HWY_ATTR { return linearAt(i, a, b, c); };
    };
    const auto nearnessAt = linear(face.nearness[0], face.nearness[1], face.nearness[2]);
    const auto uAt = linear(face.a[0], face.b[0], face.c[0]);
    const auto vAt = linear(face.a[1], face.b[1], face.c[1]);
    const auto thirdAt = linear(face.a[2], face.b[2], face.c[2]);
    const auto fourthAt = linear(face.a[3], face.b[3], face.c[3]);
    const Vector planeDistance = hn::Set(d, face.planeDistance);
    const Vector index = hn::BitCast(d, hn::Set(Ints(), face.index));
    constexpr int columnRays = packetSide * tileHeight;
    const int first = std::max(0, face.window.x - corner.x) / packetSide * columnRays;
    const int end = (std::min(tileWidth, face.window.br().x - corner.x) + packetSide - 1) / packetSide * columnRays;
    for (int i = first; i < end; i += static_cast<int>(hn::Lanes(d))) {
        const Vector nearness = nearnessAt(i);
        const Vector u = uAt(i);
        const Vector v = vAt(i);
        const Vector inside = hn::Min(hn::Min(u, v), hn::Min(thirdAt(i), fourthAt(i)));
        const auto hit = hn::And(hn::Ge(inside, hn::Zero(d)), hn::Gt(nearness, hn::Load(d, hits.nearness + i)));
        if (hn::AllFalse(d, hit)) continue;
        const auto keep = [&](Vector value, float* values) HWY_ATTR {
            hn::Store(hn::IfThenElse(hit, value, hn::Load(d, values + i)), d, values + i);
        };
        keep(nearness, hits.nearness);
        keep(u, hits.u);
        keep(v, hits.v);
        keep(planeDistance, hits.planeDistance);
        keep(index, reinterpret_cast<float*>(hits.face));
    }
}

/// Where rays meet their faces.
struct SurfacePoints {
    Vector u;
    Vector v;
    /// The width of a pixel there, in metres.
    Vector pixelWidth;
    /// The ray times the unit normal: small where the face is seen at a slant.
    Vector slant;
};

/// Where a tile reads its two mip levels and its light.
struct TileReads {
    BilinearReads finer;
    BilinearReads coarser;
    BilinearReads light;
    HWY_ALIGN std::int32_t coarserShare[tileRays];
};

/// `field(offset)` gives a member of each lane's FacePaint.
template <typename Field>
HWY_INLINE void planReads(const SurfacePoints& at, std::size_t i, bool clamps, Field field, TileReads& reads) {
    const Floats d;
    const Ints di;

    const Vector one = hn::Set(d, 1);
    const Vector u = hn::Clamp(at.u, hn::Zero(d), one);
    const Vector v = hn::Clamp(at.v, hn::Zero(d), one);
    const Vector columns = field(offsetof(FacePaint, lightColumns));
    // Short of the last sample even after rounding, so that a read stays inside the grid.
    const Vector inside = hn::Set(d, 1 - 1.0F / texelSteps);
    planBilinear(hn::Mul(hn::Min(u, inside), columns),
                 hn::Mul(hn::Min(v, inside), field(offsetof(FacePaint, lightRows))), hn::Add(columns, one),
                 hn::BitCast(di, field(offsetof(FacePaint, lightStart))), i, reads.light);

    // A float's bits are close to its logarithm. The level suits a width between the short and the long side of a
    // pixel's footprint, nearer the long one: slanted floors neither sparkle nor blur away.
    const Vector texels = hn::Mul(at.pixelWidth, field(offsetof(FacePaint, texelsPerMetre)));
    const auto oneBits = hn::BitCast(di, one);
    const auto slant = hn::ShiftRight<2>(hn::Sub(oneBits, hn::BitCast(di, hn::Min(at.slant, one))));
    const Vector side = field(offsetof(FacePaint, textureSide));
    const auto lastLevel = hn::Sub(hn::BitCast(di, side), oneBits);
    const auto wanted = hn::Add(hn::Sub(hn::BitCast(di, texels), oneBits), hn::Add(slant, hn::ShiftLeft<1>(slant)));
    const auto level = hn::Min(hn::Max(wanted, hn::Zero(di)), lastLevel);
    hn::Store(hn::And(hn::ShiftRight<8>(level), hn::Set(di, 0x7fff)), di, reads.coarserShare + i);

    const auto coordinate = [&](std::size_t offset) HWY_ATTR {
        return hn::MulAdd(u, field(offset + sizeof(float)),
                          hn::MulAdd(v, field(offset + 2 * sizeof(float)), field(offset)));
    };
    const Vector s = coordinate(offsetof(FacePaint, s));
    const Vector t = coordinate(offsetof(FacePaint, t));
    const auto start = hn::BitCast(di, field(offsetof(FacePaint, textureStart)));
    const auto whole = hn::And(level, hn::Set(di, 0x7f800000));
    const auto plan = [&](hn::Vec<Ints> which, BilinearReads & read) HWY_ATTR __attribute__((always_inline)) {
        if (!clamps) return planMipLevel(s, t, side, which, start, i, read);
        // Staying half a texel inside keeps the opposite edge out of the blend.
        const Vector half = hn::Div(hn::Set(d, 0.5F), hn::BitCast(d, hn::Sub(hn::BitCast(di, side), which)));
        const auto held = [&](Vector place, Vector end) HWY_ATTR {
            return hn::IfThenElse(hn::Gt(end, hn::Zero(d)), hn::Max(hn::Min(place, hn::Sub(end, half)), half), place);
        };
        planMipLevel(held(s, field(offsetof(FacePaint, sEnd))), held(t, field(offsetof(FacePaint, tEnd))), side, which,
                     start, i, read);
    };
    plan(whole, reads.finer);
    plan(hn::Min(hn::Add(whole, hn::Set(di, 1 << 23)), lastLevel), reads.coarser);
}

/// Gives the rays that hit nothing their place in the sky's texture.
HWY_INLINE void lookAtSky(const PartView& view, cv::Point corner, std::size_t i, hn::Mask<Floats> missed,
                          SurfacePoints& at) {
    const Floats d;
    const auto ray = [&](int axis) HWY_ATTR {
        const float start = view.corner[axis] + corner.x * view.perColumn[axis] + corner.y * view.perRow[axis];
        return linearAt(i, hn::Set(d, view.perColumn[axis]), hn::Set(d, view.perRow[axis]), hn::Set(d, start));
    };
    const Vector x = ray(0);
    const Vector y = ray(1);
    const Vector z = ray(2);
    const Vector length = hn::Sqrt(hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z))));
    const Vector scale = hn::Div(hn::Set(d, skyRadius), hn::Add(length, hn::Abs(y)));
    at.u = hn::IfThenElse(missed, hn::MulAdd(x, scale, hn::Set(d, 0.5F)), at.u);
    at.v = hn::IfThenElse(missed, hn::MulAdd(z, scale, hn::Set(d, 0.5F)), at.v);
    at.pixelWidth = hn::IfThenZeroElse(missed, at.pixelWidth);
    at.slant = hn::IfThenElse(missed, hn::Set(d, 1), at.slant);
}

HWY_INLINE void planTile(const BakedWorld& world, const PartView& view, cv::Point corner, const TileHits& hits,
                         TileReads& reads, float* depths) {
    const Floats d;
    const Ints di;
    const auto* paints = reinterpret_cast<const float*>(world.paints.data());
    static_assert(sizeof(FacePaint) == 16 * sizeof(float));
    const Vector pixelAngle = hn::Set(d, view.perRow.norm());
    for (std::size_t i = 0; i < tileRays; i += hn::Lanes(d)) {
        const Vector nearness = hn::Load(d, hits.nearness + i);
        const Vector depth = hn::Div(hn::Set(d, 1), nearness);
        hn::Store(depth, d, depths + i);
        SurfacePoints at{hn::Mul(hn::Load(d, hits.u + i), depth), hn::Mul(hn::Load(d, hits.v + i), depth),
                         hn::Mul(depth, pixelAngle), hn::Mul(hn::Load(d, hits.planeDistance + i), nearness)};
        const auto missed = hn::Gt(depth, hn::Set(d, 1e30F));
        if (!hn::AllFalse(d, missed)) lookAtSky(view, corner, i, missed, at);

        const auto faces = hn::Load(di, hits.face + i);
        if (hn::AllTrue(di, hn::Eq(faces, hn::Set(di, hits.face[i])))) {
            const float* paint = paints + 16 * hits.face[i];
            planReads(
                at, i, world.clampsTextures, [&](std::size_t offset) HWY_ATTR { return hn::Set(d, paint[offset / 4]); },
                reads);
        } else {
            const auto index = hn::ShiftLeft<4>(faces);
            planReads(
                at, i, world.clampsTextures,
                [&](std::size_t offset) HWY_ATTR { return hn::GatherIndex(d, paints + offset / 4, index); }, reads);
        }
    }
}

HWY_INLINE void blendTile(const BakedWorld& world, TileReads& reads, std::uint32_t* colors) {
    for (BilinearReads* read : {&reads.finer, &reads.coarser, &reads.light}) fetchTexels(world.texels.data(), *read);
    for (std::size_t i = 0; i < tileRays; i += hn::Lanes(Floats())) {
        const auto share = inBothHalves(hn::Load(Ints(), reads.coarserShare + i));
        const auto blend = [&](auto half) HWY_ATTR {
            const auto texture = mix(bilinear(reads.finer, i, half), bilinear(reads.coarser, i, half), share);
            const Halves dh;
            static_assert(fullLight == 1 << 7);
            const auto lit =
                hn::MulFixedPoint15(hn::ShiftLeft<4>(texture), hn::ShiftLeft<4>(bilinear(reads.light, i, half)));
            return hn::BitCast(Words(), hn::Min(lit, hn::Set(dh, 255)));
        };
        hn::Store(hn::Or(blend(RedAndBlue()), hn::ShiftLeft<8>(blend(GreenAndAlpha()))), Words(), colors + i);
    }
}

template <typename Value, typename Pixel>
HWY_INLINE void storeTile(const Value* values, cv::Point corner, cv::Mat_<Pixel>& picture) {
    Pixel* first = &picture(corner);
    const std::size_t stride = picture.step / sizeof(Pixel);
    for (int row = 0; row < tileHeight; ++row, first += stride) {
#pragma GCC unroll 4
        for (int x = 0; x < tileWidth; x += packetSide) {
            std::memcpy(static_cast<void*>(first + x), values + x * tileHeight + row * packetSide,
                        packetSide * sizeof(Value));
        }
    }
}

}  // namespace

void testListedFaces(std::span<const FaceBins::Entry> faces, cv::Point corner, TileHits& hits) {
    for (const FaceBins::Entry& entry : faces) testFace(*entry.face, corner, hits);
}

void shadeHits(const BakedWorld& world, const PartView& view, cv::Point corner, const TileHits& hits,
               RenderTarget& target) {
    TileReads reads;
    HWY_ALIGN float depths[tileRays];
    HWY_ALIGN std::uint32_t colors[tileRays];
    planTile(world, view, corner, hits, reads, depths);
    blendTile(world, reads, colors);
    storeTile(colors, corner, target.color);
    storeTile(depths, corner, target.depth);
    storeTile(hits.face, corner, target.faces);
}

}  // namespace sightline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sightline {

HWY_EXPORT(testListedFaces);
HWY_EXPORT(shadeHits);

void testFaces(std::span<const FaceBins::Entry> faces, cv::Point corner, TileHits& hits) {
    HWY_DYNAMIC_DISPATCH(testListedFaces)(faces, corner, hits);
}

void shadeTile(const BakedWorld& world, const PartView& view, cv::Point corner, const TileHits& hits,
               RenderTarget& target) {
    HWY_DYNAMIC_DISPATCH(shadeHits)(world, view, corner, hits, target);
}

}  // namespace sightline
#endif
