#include "scene/world/props.h"

namespace sightline {

void Props::tree(const Point& base, double height, std::uint32_t tint) {
    const Point fork = base + Point(0, 0.45 * height, 0) + scatter({0.04 * height, 0, 0.04 * height});
    tube(bark, {base - Point(0, 0.3, 0), (base + fork) / 2, fork}, 0.035 * height, 0.022 * height, 8);
    // A far tree needs fewer boughs, and its single leaves would be smaller than a pixel.
    const bool close = base.norm() < 11;
    const int boughs = close ? 7 : 3;
    const double radius = (close ? 0.16 : 0.22) * height;
    for (int bough = 0; bough <= boughs; ++bough) {
        const Point out = around(360.0 * bough / boughs + random.uniform(0, 40)) * 0.2 * height;
        const Point centre = fork + (bough == boughs ? Point(0, 0.38 * height, 0)
                                                     : out + Point(0, random.uniform(0.12, 0.3) * height, 0));
        tube(bark, {fork, centre}, 0.018 * height, 0.008 * height, 5);
        blob(foliage.tinted(tint), centre, {radius, 0.85 * radius, radius}, 0.14, close ? 9 : 7);
        for (int i = 0; close && i < 26; ++i) {
            const Point towards = scatter({1, 1, 1}).normalized();
            blade(leaf.tinted(i % 2 == 0 ? 0x6fa83c : 0x4a822e), centre + 0.85 * radius * towards,
                  0.3 * radius * (towards + scatter({0.7, 0.7, 0.7})), 0.2 * radius);
        }
    }
}

void Props::fern(const Point& base, double reach, int fronds) {
    for (int frond = 0; frond < fronds; ++frond) {
        const Point out = around(137.5 * frond + random.uniform(0, 30)) * reach * random.uniform(0.5, 1);
        const double rise = reach * random.uniform(1.6, 2.6);
        const auto along = [&](double share) -> Point {
            return base + share * out + Point(0, rise * share * (1 - 0.62 * share), 0);
        };
        const Finish green = leaf.tinted(frond % 2 == 0 ? 0x5aa03c : 0x7fbc4a);
        tube(green, {along(0), along(0.3), along(0.6), along(0.9)}, 0.012 * reach, 0.008 * reach, 3);
        const Point side = out.cross(Point(0, 1, 0)).normalized();
        for (int pair = 0; pair < 5; ++pair) {
            const double length = reach * (0.36 - 0.045 * pair);
            for (const double sign : {-1.0, 1.0})
                blade(green, along(0.3 + 0.15 * pair), length * (sign * side + 0.6 * out / reach), 0.42 * length);
        }
        blade(green, along(0.88), 0.3 * out, 0.09 * reach);
    }
}

void Props::pottedPlant(const Point& base, double height) {
    const double pot = 0.26 * height;
    lathe(stone.tinted(0xd0764c), base,
          {{0.4 * pot, 0}, {0.58 * pot, 0.9 * pot}, {0.62 * pot, pot}, {0.5 * pot, pot}, {0, 0.85 * pot}});
    for (int stem = 0; stem < 16; ++stem) {
        const Point out = around(137.5 * stem);
        const Point tip = base + out * 0.1 * height + Point(0, height * (0.42 + 0.028 * stem), 0);
        rod(leaf.tinted(0x4f7d35), base + Point(0, 0.8 * pot, 0), tip, 0.005 * height, 3);
        blade(leaf.tinted(stem % 2 == 0 ? 0x3f9448 : 0x66b04e), tip,
              height * (0.22 * out + Point(0, random.uniform(-0.1, 0.16), 0)), 0.15 * height);
    }
}

void Props::flower(const Point& base, double height, std::uint32_t color) {
    const Point head = base + Point(0, height, 0) + scatter({0.15 * height, 0, 0.15 * height});
    rod(leaf, base, head, 0.006, 3);
    blade(leaf, (base + head) / 2, 0.3 * height * (around(random.uniform(0, 360)) + Point(0, 0.6, 0)), 0.06);
    for (int petal = 0; petal < 5; ++petal)
        blade(leaf.tinted(color), head, 0.085 * (around(72 * petal) + Point(0, 0.6, 0)), 0.075);
}

void Props::bench() {
    for (int slat = 0; slat < 3; ++slat) {
        box(wood, {0, 0.43, 0.15 * slat - 0.12}, {1.7, 0.035, 0.125});
        box(wood, {0, 0.54 + 0.13 * slat, -0.22 - 0.015 * slat}, {1.7, 0.1, 0.03});
    }
    for (const double x : {-0.72, 0.72}) {
        tube(iron, {{x, 0, -0.28}, {x, 0.42, -0.23}, {x, 0.9, -0.29}}, 0.025, 0.02);
        tube(iron, {{x, 0, 0.24}, {x, 0.58, 0.22}, {x, 0.65, 0.12}, {x, 0.65, -0.25}}, 0.025, 0.02);
    }
}

void Props::table(const Finish& top, const Point& size) {
    box(top, {0, size.y() - 0.04, 0}, {size.x(), 0.04, size.z()});
    for (const double x : {-1.0, 1.0}) {
        for (const double z : {-1.0, 1.0}) {
            box(iron, {x * (size.x() / 2 - 0.07), 0, z * (size.z() / 2 - 0.07)}, {0.04, size.y() - 0.04, 0.04});
        }
    }
}

void Props::chair(std::uint32_t color) {
    table(stone.tinted(color), {0.46, 0.47, 0.46});
    box(stone.tinted(color), {0, 0.62, -0.2}, {0.44, 0.28, 0.035});
    for (const double x : {-0.16, 0.16}) rod(iron, {x, 0.45, -0.19}, {x, 0.7, -0.22}, 0.014, 4);
}

void Props::framed(const cv::Mat3b& image, const Point& centre, double width, double height, std::uint32_t frame) {
    const double rim = 0.05 * std::min(width, height) + 0.02;
    box(wood.tinted(frame), centre + Point(0, -height / 2 - rim, 0.03), {width + 2 * rim, height + 2 * rim, 0.06});
    picture({image}, centre + Point(0, 0, 0.065), {width, 0, 0}, {0, height, 0});
}

void Props::glazingBars(double width, double sill, double top, int columns, int rows) {
    for (int i = 0; i <= columns; ++i) box(iron, {width * i / columns, sill, 0}, {0.06, top - sill, 0.08});
    for (int i = 0; i <= rows; ++i)
        box(iron, {width / 2, std::lerp(sill, top, double(i) / rows) - 0.03, 0}, {width, 0.06, 0.07});
}

void Props::truss(const Point& from, const Point& to, double depth) {
    const Point down(0, -depth, 0);
    const int bays = 2 * cvRound((to - from).norm() / depth / 2);
    for (int bay = 0; bay < bays; ++bay) {
        const Point start = from + (to - from) * bay / bays;
        const Point end = start + (to - from) / bays;
        rod(iron, start + (bay % 2) * down, end + (1 - bay % 2) * down, 0.03, 4);
    }
    rod(iron, from, to, 0.06, 4);
    rod(iron, from + down, to + down, 0.06, 4);
}

}  // namespace sightline
