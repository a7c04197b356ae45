#pragma once

#include "scene/world/builder.h"
#include "scene/world/textures.h"

namespace sightline {

/// A Builder with the finishes and furniture that several worlds share. Furniture stands at the origin and faces +Z.
class Props : public Builder {
public:
    using Builder::Builder;

    const Finish paint{texture::mottled(0.07), 0xffffff, 1.5};
    const Finish stone{texture::mottled(0.2), 0xb8b2a6, 1.2};
    const Finish wood{texture::woodGrain(), 0xc08d58, 1.2};
    const Finish iron = paint.tinted(0x30343a);
    const Finish bark{texture::bark(), 0x8c7058, 0.8};
    const Finish foliage{texture::greenery(0x1f3d17, 0x9cc94e, 14, 7), 0xffffff, 2.4};
    const Finish leaf{texture::leaf(), 0x62a83e};
    const Finish bulb{{}, 0xfff3d2, 1, 1};

    void tree(const Point& base, double height, std::uint32_t tint = 0xffffff);
    /// Arching fronds that start at `base`.
    void fern(const Point& base, double reach, int fronds);
    void pottedPlant(const Point& base, double height);
    void flower(const Point& base, double height, std::uint32_t color);
    void bench();
    /// Four legs under a top.
    void table(const Finish& top, const Point& size);
    void chair(std::uint32_t color);
    /// A picture in a frame, on a wall through the origin.
    void framed(const cv::Mat3b& image, const Point& centre, double width, double height, std::uint32_t frame);
    /// Bars across a wall's opening, from x = 0 to `width` and from y = `sill` to `top`.
    void glazingBars(double width, double sill, double top, int columns, int rows);
    /// A girder of thin bars between two points, hanging `depth` below them.
    void truss(const Point& from, const Point& to, double depth);
};

}  // namespace sightline
