#include "core/arithmetic/pose.h"
#include "scene/world/built_in_worlds.h"
#include "scene/world/paint.h"
#include "scene/world/people.h"
#include "scene/world/props.h"

namespace sightline {
namespace {

class Gallery : public Props {
public:
    Gallery() : Props(3) {}

    World build() {
        World world;
        world.lighting = {Eigen::Vector3f(0.42F, 0.84F, 0.34F).normalized(),
                          {0.75F, 0.65F, 0.48F},
                          {0.8F, 0.81F, 0.86F},
                          {0.6F, 0.55F, 0.49F},
                          1.5F,
                          {}};
        sheet({texture::blocks({4, 4}, 0, 0x8f8578, 0xeadfcb, 0x4d453c, marble_.texture), 0xffffff, 2.8}, {-14, 0, 9},
              {28, 0, 0}, {0, 0, -18});
        roof();
        for (const double side : {0.0, 180.0}) {
            at({0, 0, 0}, side, [&] {
                at({0, 0, -9}, 0, [&] { wall(7); });
                at({-14, 0, 0}, 90, [&] { wall(4.5); });
                for (int i = -2; i < 2; ++i) column({5.6 * i + 2.8, 0, -5.4});
                box(marble_, {0, 7.6, -5.4}, {28, 1.4, 0.9});
                at({-1.2, 0, -3.7}, 0, [&] { screen(); });
                at({-7.5, 0, 0}, 90, [&] { bench(); });
                pottedPlant({-5.6, 0, -4.2}, 2.1);
                ropes({-2.4, 0, -2.75}, {0.2, 0, -2.75});
            });
        }
        sculptures();
        world.scenery = take();
        world.movers.push_back(mobile());
        addWalkers(world, *this,
                   {{{2.35, -2}, {2.35, 2}}, {{-0.6, 0}, {0.6, 0}, 4.7, 0.3}, {{-11, -7.2}, {11, -7.2}, 0.3}});
        world.sky = texture::sky(world.lighting.towardsSun);
        return world;
    }

private:
    void roof() {
        const Finish coffers{texture::blocks({4, 4}, 0, 0xe9e2d2, 0xf3eee2, 0x8e8470, paint.texture), 0xffffff, 4};
        for (const double z : {-9.0, 5.0}) sheet(coffers, {-14, 9, z}, {28, 0, 0}, {0, 0, 4}, 8);
        for (int i = -5; i <= 5; ++i) truss({2.8 * i, 9.1, -5}, {2.8 * i, 9.1, 5}, 0.8);
        for (int i = -2; i <= 2; ++i) rod(iron, {-14, 9.1, 2.0 * i}, {14, 9.1, 2.0 * i}, 0.05, 4);
    }

    /// It faces +Z, and is `bays` times 4 m wide.
    void wall(double bays) {
        const double width = 4 * bays;
        sheet({stone.texture, 0xa3403a, 2.5}, {-width / 2, 0, 0}, {width, 0, 0}, {0, 5, 0}, 7);
        sheet(ashlar_, {-width / 2, 5, 0}, {width, 0, 0}, {0, 4.2, 0}, 7);
        box(marble_, {0, 0, 0}, {width, 0.8, 0.16});
        box(marble_, {0, 4.9, 0}, {width, 0.3, 0.4});
        const int count = static_cast<int>(bays);
        for (int i = 0; i < count; ++i) {
            const double x = 4 * (i - (count - 1) / 2.0);
            framed(canvases_[hung_++ % canvases_.size()], {x, 2.7, 0}, i % 2 == 0 ? 2.8 : 2, 2.3, 0xe0b450);
            box(marble_, {x + 2, 0, 0}, {0.45, 9, 0.24});
        }
    }

    void column(const Point& base) {
        box(marble_, base, {1, 0.3, 1});
        lathe(fluted_, base, {{0.46, 0.3}, {0.38, 0.5}, {0.37, 3}, {0.31, 7.1}, {0.48, 7.4}}, 16);
        box(marble_, base + Point(0, 7.4, 0), {1.05, 0.2, 1.05});
    }

    /// A free-standing wall with two pictures on the side that faces the middle.
    void screen() {
        box({stone.texture, 0x35586e, 2}, {0, 0, 0}, {3.6, 2.9, 0.2});
        for (const double x : {-0.88, 0.88}) {
            framed(canvases_[hung_++ % canvases_.size()], {x, 1.7, 0.1}, 1.3, 1.3, 0xe0b450);
            picture(label_, {x, 0.8, 0.11}, {0.48, 0, 0}, {0, 0.12, 0});
        }
    }

    void ropes(const Point& from, const Point& to) {
        for (int post = 0; post <= 2; ++post) {
            const Point base = from + (to - from) * post / 2;
            lathe(brass_, base, {{0.16, 0}, {0.025, 0.05}, {0.02, 0.9}, {0.045, 0.95}, {0, 1}}, 8);
            if (post == 2) break;
            std::vector<Point> rope;
            for (int i = 0; i <= 8; ++i)
                rope.emplace_back(base + (to - from) * i / 16 + Point(0, 0.88 - 0.016 * i * (8 - i), 0));
            tube(stone.tinted(0xb02430), rope, 0.018, 0.018, 5);
        }
    }

    void knot(const Finish& finish, int turns, int windings) {
        std::vector<Point> path;
        for (int i = 0; i <= 73; ++i) {
            const double angle = radians(5.0 * i);
            const double radius = 0.34 + 0.15 * std::cos(windings * angle);
            path.emplace_back(radius * std::sin(turns * angle), 0.5 + radius * std::cos(turns * angle),
                              0.17 * std::sin(windings * angle));
        }
        tube(finish, path, 0.06, 0.06, 7);
    }

    /// A robed figure that holds up a globe.
    void statue() {
        lathe(fluted_, {0, 0, 0},
              {{0.27, 0},
               {0.22, 0.35},
               {0.2, 0.7},
               {0.14, 0.92},
               {0.2, 1.16},
               {0.17, 1.27},
               {0.05, 1.34},
               {0.045, 1.42}});
        blob(marble_, {0, 1.5, 0.01}, {0.095, 0.12, 0.105});
        tube(marble_, {{0.16, 1.24, 0}, {0.36, 1.36, 0.06}, {0.38, 1.66, 0.1}}, 0.06, 0.03);
        tube(marble_, {{-0.17, 1.24, 0}, {-0.3, 0.98, 0.02}, {-0.12, 0.86, 0.14}}, 0.06, 0.035);
        blob(brass_, {0.38, 1.76, 0.1}, {0.11, 0.11, 0.11});
    }

    void vase() {
        lathe(
            {canvases_[2], 0xffffff, 0.9}, {0, 0, 0},
            {{0.16, 0}, {0.11, 0.07}, {0.24, 0.25}, {0.32, 0.48}, {0.28, 0.66}, {0.12, 0.8}, {0.1, 0.95}, {0.18, 1.05}},
            16);
    }

    void sculptures() {
        const std::array<Point, 10> places{{{3.1, 0, -0.9},
                                            {-3.1, 0, 0.9},
                                            {2.5, 0, -3},
                                            {-2.5, 0, 3},
                                            {3.5, 0, 1.6},
                                            {-3.5, 0, -1.6},
                                            {10, 0, 2},
                                            {-10, 0, -2},
                                            {10, 0, -2},
                                            {-10, 0, 2}}};
        for (std::size_t i = 0; i < places.size(); ++i) {
            const double plinth = i < 2 || i > 5 ? 0.55 : 1;
            at(places[i], degrees(std::atan2(-places[i].x(), -places[i].z())), [&] {
                box(marble_.tinted(i % 2 == 0 ? 0x4c5a56 : 0x6e5650), {0, 0, 0}, {0.66, plinth, 0.66});
                picture(label_, {0, plinth - 0.15, 0.335}, {0.4, 0, 0}, {0, 0.1, 0});
                at({0, plinth, 0}, 0, [&] {
                    if (plinth < 1) return statue();
                    if (i == 3 || i == 4) return vase();
                    knot(i == 2 ? brass_ : marble_.tinted(0x4fae9c), 2, i == 2 ? 3 : 5);
                });
            });
        }
    }

    Mover mobile() {
        rod(iron, {0, 0, 0}, {0, 4.4, 0}, 0.012, 3);
        for (int arm = 0; arm < 4; ++arm) {
            const Point out = around(50 * arm) * (1.5 - 0.25 * arm);
            const Point middle(0, 1.2 - 0.4 * arm, 0);
            rod(iron, middle - out, middle + out, 0.014, 3);
            for (const double end : {-1.0, 1.0}) {
                rod(iron, middle + end * out, middle + end * out - Point(0, 0.3, 0), 0.008, 3);
                blob(paint.tinted(texture::accent(random)), middle + end * out - Point(0, 0.5, 0), {0.25, 0.25, 0.06});
            }
        }
        return {take(), [](double seconds) -> Eigen::Isometry3f {
                    return Eigen::Translation3f(5.6F, 4.2F, 0) *
                           Eigen::AngleAxisf(radians(std::fmod(18 * seconds, 360)), Eigen::Vector3f::UnitY());
                }};
    }

    const Finish marble_{texture::marble(), 0xf6f0e4, 1.4};
    const Finish fluted_{texture::stripes(0xeee8dc, 0xcdc5b6), 0xffffff, 0.14};
    const Finish ashlar_{texture::blocks({4, 8}, 0.5, 0xcdbfa4, 0xe8dec8, 0x8e8470, stone.texture), 0xffffff, 4.5};
    const Finish brass_ = stone.tinted(0xe2ae48);
    const Finish label_{texture::sign("UNTITLED", 0xf2eee4, 0x30343a)};
    const std::vector<cv::Mat3b> canvases_ = [] {
        std::vector<cv::Mat3b> canvases(14);
        for (std::size_t i = 0; i < canvases.size(); ++i) canvases[i] = texture::painting(static_cast<int>(i));
        return canvases;
    }();
    std::size_t hung_ = 0;
};

}  // namespace

World galleryWorld() {
    return Gallery().build();
}

}  // namespace sightline
