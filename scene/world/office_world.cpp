#include "scene/world/built_in_worlds.h"
#include "scene/world/paint.h"
#include "scene/world/people.h"
#include "scene/world/props.h"

namespace sightline {
namespace {

class Office : public Props {
public:
    Office() : Props(4) {}

    World build() {
        World world;
        world.lighting = {Eigen::Vector3f(-0.62F, 0.58F, -0.53F).normalized(),
                          {1.5F, 1.25F, 0.85F},
                          {0.66F, 0.68F, 0.74F},
                          {0.56F, 0.5F, 0.44F},
                          1.2F,
                          {}};
        shell();
        outside();
        furniture();
        for (const Point& place : {Point(-3.4, 2.9, 0), Point(3.5, 2.9, 0), Point(0, 2.9, -3.3), Point(0, 2.9, 3.5)}) {
            rod(iron, place + Point(0, 0.3, 0), {place.x(), height, place.z()}, 0.012, 3);
            lathe(paint.tinted(0x2f6f68), place, {{0.34, 0.06}, {0.26, 0.24}, {0.06, 0.36}});
            blob(bulb, place + Point(0, 0.1, 0), {0.09, 0.09, 0.09}, 0, 6);
            world.lighting.lamps.push_back({(place - Point(0, 0.1, 0)).cast<float>(), {1.9F, 1.55F, 1.05F}});
        }
        world.scenery = take();
        world.movers.push_back(ceilingFan());
        addWalkers(world, *this,
                   {{{2.5, -2.2}, {2.5, 1.2}}, {{-4.8, -3}, {-4.8, 3}}, {{-3.5, -4.8}, {5, -4.8}, 0.2, 0.2}});
        world.sky = texture::sky(world.lighting.towardsSun);
        return world;
    }

private:
    static constexpr double height = 7.5;

    void shell() {
        sheet({texture::blocks({2, 16}, 0.37, 0x9c6a3c, 0xd9ad74, 0x5a3c22, wood.texture), 0xffffff, 2.6}, {-8, 0, 6},
              {16, 0, 0}, {0, 0, -12});
        picture({texture::rug()}, {0, 0.008, 0}, {3.8, 0, 0}, {0, 0, -3.8});
        const Finish boards{texture::blocks({2, 16}, 0.5, 0xd8d2c6, 0xeee9df, 0x9a948a, wood.texture), 0xffffff, 4};
        for (const double z : {-6.0, 1.5}) sheet(boards, {-8, height, z}, {16, 0, 0}, {0, 0, 4.5});
        for (int x = -8; x <= 8; ++x) box(iron, {1.0 * x, height, 0}, {0.08, 0.1, 3});
        for (const double x : {-4.0, 0.0, 4.0}) truss({x, height - 0.1, -6}, {x, height - 0.1, 6}, 0.9);
        at({-8, 0, -6}, 0, [&] { windowWall(4); });
        at({-8, 0, 6}, 90, [&] { windowWall(3); });
        sheet(brick_, {8, 0, -6}, {0, 0, 12}, {0, height, 0});
        sheet(paint.tinted(0x6f9c9a), {8, 0, 6}, {-16, 0, 0}, {0, 3.6, 0});
        sheet(brick_, {8, 3.6, 6}, {-16, 0, 0}, {0, height - 3.6, 0});
        // A gallery along the back wall.
        box(wood, {0, 3.4, 5.2}, {16, 0.2, 1.6});
        for (int post = 0; post <= 32; ++post)
            rod(iron, {0.5 * post - 8, 3.6, 4.45}, {0.5 * post - 8, 4.6, 4.45}, 0.015, 4);
        rod(wood, {-8, 4.6, 4.45}, {8, 4.6, 4.45}, 0.04);
        for (const double x : {-4.0, 4.0}) rod(iron, {x, 0, 4.5}, {x, 3.4, 4.5}, 0.07, 8);
    }

    void windowWall(int bays) {
        sheet(brick_, {0, 0, 0}, {4.0 * bays, 0, 0}, {0, 1, 0});
        sheet(brick_, {0, 5.8, 0}, {4.0 * bays, 0, 0}, {0, height - 5.8, 0});
        for (int bay = 0; bay <= bays; ++bay) box(brick_, {4.0 * bay, 0, 0}, {1.2, height, 0.4});
        for (int bay = 0; bay < bays; ++bay) {
            at({4.0 * bay + 0.6, 0, 0}, 0, [&] { glazingBars(2.8, 1, 5.8, 3, 4); });
            box(paint, {4.0 * bay + 2, 0.92, 0.08}, {2.8, 0.08, 0.36});
        }
    }

    void outside() {
        sheet({foliage.texture, 0xffffff, 5}, {-60, -0.3, 60}, {120, 0, 0}, {0, 0, -120}, 60);
        const Finish neighbour{texture::facade(paint.texture, 0xf0dcc0, 0.5), 0xffffff, 12};
        for (int i = 0; i < 7; ++i) {
            box(neighbour.tinted(i % 2 == 0 ? 0xffffff : 0xe0b8a8), 42 * around(50 + 28 * i),
                {14, 9.0 + 3 * (i % 3), 14});
            tree(17 * around(45 + 27 * i), random.uniform(5, 7));
        }
    }

    void desk(int number) {
        table(wood.tinted(0xe6c496), {1.7, 0.74, 0.8});
        box(iron, {0, 0.74, -0.24}, {0.08, 0.2, 0.05});
        box(iron, {0, 0.88, -0.2}, {0.7, 0.42, 0.025});
        picture({screens_[number % 2], 0xffffff, 1, 1}, {0, 1.09, -0.185}, {0.66, 0, 0}, {0, 0.38, 0});
        box(keys_, {0, 0.74, 0.15}, {0.44, 0.015, 0.14});
        lathe(paint.tinted(texture::accent(random)), {0.5, 0.74, 0.15}, {{0.04, 0}, {0.045, 0.1}, {0, 0.08}}, 8);
        tube(iron, {{-0.7, 0.74, -0.25}, {-0.74, 1.1, -0.25}, {-0.55, 1.3, -0.1}}, 0.012, 0.012, 4);
        lathe(paint.tinted(0xe6a52e), {-0.55, 1.18, -0.1}, {{0.1, 0}, {0.03, 0.13}}, 8);
        books({0.62, 0.74, -0.18});
        at({0.1, 0, 0.5}, 180 + random.uniform(-25, 25), [&] { chair(number % 2 == 0 ? 0xd8603c : 0x3a78b0); });
    }

    void books(const Point& base) {
        for (int book = 0; book < 4; ++book) {
            at(base + Point(0, 0.04 * book, 0), random.uniform(-20, 20), [&] {
                box(paint.tinted(texture::accent(random)), {0, 0, 0}, {0.19, 0.038, 0.26});
            });
        }
    }

    void bookcase(int bays, int shelves) {
        const Finish frame = wood.tinted(0x9a6a40);
        for (int bay = 0; bay <= bays; ++bay)
            box(frame, {0.9 * (bay - bays / 2.0), 0, 0}, {0.04, 0.38 * shelves + 0.06, 0.34});
        for (int shelf = 0; shelf <= shelves; ++shelf)
            box(frame, {0, 0.38 * shelf + 0.02, 0}, {0.9 * bays, 0.035, 0.33});
        box(frame, {0, 0, -0.15}, {0.9 * bays, 0.38 * shelves, 0.02});
        for (int i = 0; i < bays * shelves; ++i) {
            const int shelf = i / bays;
            const Point middle(0.9 * (i % bays - (bays - 1) / 2.0), 0.38 * shelf + 0.055, 0.08);
            if (random.chance(0.15)) {
                books(middle - Point(0, 0, 0.05));
            } else {
                picture({spines_[i % 3]}, middle + Point(0, 0.17, 0), {0.86, 0, 0}, {0, 0.34, 0});
            }
        }
    }

    void cookieTable() {
        table(wood, {1.3, 0.5, 0.7});
        lathe(paint, {-0.25, 0.5, 0}, {{0.12, 0}, {0.22, 0.03}, {0.12, 0.012}, {0, 0.012}});
        for (int i = 0; i < 7; ++i) {
            blob({stone.texture, 0xc8904c, 0.15}, Point(-0.25, 0.53 + 0.004 * i, 0) + 0.1 * around(51 * i),
                 {0.055, 0.014, 0.055}, 0.08, 8);
        }
        books({0.3, 0.5, 0.05});
    }

    void furniture() {
        for (int i = 0; i < 3; ++i) {
            at({1.9 * (i - 1), 0, -3.4}, 0, [&] { desk(i); });
            at({-3.45, 0, 1.9 * (i - 1)}, 90, [&] { desk(i + 1); });
            at({-6.3, 0, 2.6 * (i - 1)}, 90, [&] { desk(i); });
        }
        at({3.3, 0, -0.6}, -90, [&] { bookcase(3, 5); });
        at({7.8, 0, 0}, -90, [&] { bookcase(10, 8); });
        at({0.3, 0, 2.75}, 0, [&] { cookieTable(); });
        at({0.3, 0, 3.75}, 180, [&] { bench(); });
        at({3.1, 0, 2.1}, -125, [&] {
            for (const double x : {-0.7, 0.7}) rod(iron, {x, 0, 0}, {x, 2, 0}, 0.02);
            framed(texture::chart("Privacy and quality", 0xf6f6f2, 0x26323f), {0, 1.45, 0}, 1.3, 0.95, 0xc8ccd0);
        });
        at({0, 0, 6}, 180, [&] {
            for (int i = 0; i < 5; ++i) framed(texture::painting(20 + i), {2.8 * (i - 2), 1.9, 0}, 1.8, 1.4, 0xf0e8d8);
        });
        for (const Point& place : {Point(-2.9, 0, 3.2), Point(2.9, 0, -2.85), Point(1.9, 0, 3.1), Point(-4.6, 0, -4.4),
                                   Point(6.4, 0, -4.8)}) {
            pottedPlant(place, random.uniform(1.5, 1.9));
        }
        pottedPlant({3.3, 1.96, -1.2}, 0.6);
    }

    Mover ceilingFan() {
        rod(iron, {0, 0, 0}, {0, 3.4, 0}, 0.025);
        blob(iron, {0, 0, 0}, {0.16, 0.1, 0.16});
        for (int blade = 0; blade < 4; ++blade)
            at({0, 0, 0}, 90 * blade, [&] { box(wood, {0.6, 0, 0}, {0.95, 0.015, 0.17}); });
        return {take(), [](double seconds) -> Eigen::Isometry3f {
                    return Eigen::Translation3f(1.6F, 4.1F, -1.8F) *
                           Eigen::AngleAxisf(std::fmod(seconds, 5) * 2 * M_PI / 5, Eigen::Vector3f::UnitY());
                }};
    }

    const Finish brick_{texture::bricks(0x8f4634, 0xc98560), 0xffffff, 2.2};
    const Finish keys_{texture::blocks({8, 8}, 0.25, 0xd0d0d0, 0xf0f0f0, 0x202020, paint.texture), 0xffffff, 0.25};
    const std::array<cv::Mat3b, 2> screens_{texture::chart("Reward", 0x1b2636, 0xdfe8f2), texture::painting(30)};
    const std::array<cv::Mat3b, 3> spines_{texture::bookSpines(0), texture::bookSpines(1), texture::bookSpines(2)};
};

}  // namespace

World officeWorld() {
    return Office().build();
}

}  // namespace sightline
