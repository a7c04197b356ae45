#include "core/arithmetic/pose.h"
#include "scene/world/built_in_worlds.h"
#include "scene/world/paint.h"
#include "scene/world/people.h"
#include "scene/world/props.h"

namespace sightline {
namespace {

/// People stand on a paved corner. One street runs along X at z = −8, and another along Z at x = 8; both are 8 m wide.
class City : public Props {
public:
    City() : Props(1) {}

    World build() {
        World world;
        world.lighting.towardsSun = Eigen::Vector3f(0.5F, 0.72F, 0.48F).normalized();
        world.lighting.fromAbove = {0.56F, 0.62F, 0.76F};
        for (int quarter = 0; quarter < 4; ++quarter) {
            // Each quarter of the town is built as if it lay at +X and +Z of the crossing.
            at({8, 0, -8}, 90 * quarter, [&] {
                streetArm();
                block(quarter == 3 ? 16 : 8);
            });
        }
        sheet(asphalt_, {4, -kerb, -4}, {8, 0, 0}, {0, 0, -8});
        square();
        world.scenery = take();
        for (int i = 0; i < 4; ++i) world.movers.push_back(traffic(i));
        addWalkers(world, *this,
                   {{{-3, -2.45}, {2.2, -2.45}}, {{-14, -3.7}, {2.5, -3.7}, 0.12, 0.3}, {{2.5, -0.9}, {2.5, 2.6}}});
        world.sky = texture::sky(world.lighting.towardsSun);
        return world;
    }

private:
    static constexpr double kerb = 0.12;

    void streetArm() {
        sheet(asphalt_, {4, -kerb, 4}, {60, 0, 0}, {0, 0, -8}, 8);
        for (int stripe = 0; stripe < 8; ++stripe)
            sheet(markings_, {5, 0.005 - kerb, stripe - 3.25}, {2.6, 0, 0}, {0, 0, -0.5});
        for (int dash = 0; dash < 10; ++dash)
            sheet(markings_, {10 + 5.0 * dash, 0.005 - kerb, 0.08}, {2.4, 0, 0}, {0, 0, -0.16});
        sheet(paving_, {4, 0, 20}, {16, 0, 0}, {0, 0, -16});
        sheet(paving_, {20, 0, 20}, {44, 0, 0}, {0, 0, -16}, 16);
        sheet(paving_, {4, 0, 64}, {16, 0, 0}, {0, 0, -44}, 16);
        for (int piece = 0; piece < 6; ++piece) {
            box(stone, {9 + 10.0 * piece, -kerb, 4.1}, {10, kerb + 0.01, 0.25});
            box(stone, {4.1, -kerb, 9 + 10.0 * piece}, {0.25, kerb + 0.012, 10});
        }
        at({4.7, 0, 4.7}, 180, [&] { trafficLight(); });
        for (int i = 0; i < 3; ++i) {
            at({11.5 + 16 * i, 0, 4.7}, 180, [&] { streetLamp(); });
            at({4.7, 0, 13.0 + 16 * i}, -90, [&] { streetLamp(); });
        }
        // A tower closes the view down the street.
        box(facades_[3], {62, -kerb, 0}, {12, 24 + 3.0 * random.below(6), 18});
    }

    /// Two rows of shops that face the streets from `setBack` metres, with towers behind.
    void block(double setBack) {
        for (int i = 0; i < 4; ++i) {
            const double along = 14 + 12.0 * i;
            if (i > 0 || setBack < 10) at({along, 0, 8}, 180, [&] { building(); });
            at({8, 0, along + 6 + (setBack > 10 ? 2 : 6)}, -90, [&] { building(); });
        }
        if (setBack < 10) {
            at({8, 0, 14}, -90, [&] { shopFront(); });
        } else {
            at({20, 0, 14}, -90, [&] { shopFront(); });
            at({14, 0, 16}, 180, [&] { shopFront(); });
        }
        box(facades_[3], {33, 0, 33}, {12, 48 - 3.0 * random.below(5), 12});
        box(facades_[random.below(3)], {48, 0, 30}, {12, 36, 12});
    }

    /// Its front is 12 m wide, and runs through the origin facing +Z.
    void building() {
        const double height = 9 + 3.0 * random.below(4);
        box(facades_[built_++ % facades_.size()], {0, 0, -6}, {11.98, height, 11.98});
        box(stone.tinted(0xe0d8c8), {0, height, -6}, {12.5, 0.45, 12.5});
        rod(iron, {3, height, -2}, {3, height + 3, -2}, 0.05, 3);
        shopFront();
    }

    void shopFront() {
        box(stone.tinted(0xd8cdb8), {0, 0, 0}, {11.9, 3.5, 0.2});
        for (const double x : {-2.9, 2.9}) {
            const std::size_t shop = shops_++;
            picture({windows_[shop % windows_.size()], 0xffffff, 1, 0.5F}, {x, 1.25, 0.11}, {5, 0, 0}, {0, 2.5, 0});
            picture({signs_[shop % signs_.size()]}, {x, 3.1, 0.11}, {3, 0, 0}, {0, 0.72, 0});
            sheet(awnings_[shop % awnings_.size()], {x - 2.5, 2.25, 1.1}, {5, 0, 0}, {0, 0.45, -1}, 5);
        }
    }

    void streetLamp() {
        lathe(iron, {0, 0, 0}, {{0.13, 0}, {0.11, 0.7}, {0.06, 0.9}, {0.045, 4.6}}, 8);
        tube(iron, {{0, 4.6, 0}, {0, 5.1, 0.2}, {0, 5.3, 0.7}, {0, 5.2, 1.3}}, 0.045, 0.035, 5);
        blob(bulb, {0, 5.08, 1.3}, {0.17, 0.13, 0.25}, 0, 6);
        picture({banner_}, {0, 3.5, -0.36}, {0, 0, 0.56}, {0, 1.2, 0});
    }

    void trafficLight() {
        rod(iron, {0, 0, 0}, {0, 3.3, 0}, 0.055, 8);
        box(iron, {0, 2.3, 0}, {0.28, 0.82, 0.28});
        constexpr std::array<std::uint32_t, 3> colors{0x38d878, 0x7a5a18, 0x701c18};
        for (int i = 0; i < 3; ++i) {
            blob(bulb.tinted(colors[i]), {0, 2.46 + 0.25 * i, 0}, {0.09, 0.09, 0.19}, 0, 6);
            blob(bulb.tinted(colors[i]), {0, 2.46 + 0.25 * i, 0}, {0.19, 0.09, 0.09}, 0, 6);
        }
    }

    void square() {
        at({-3, 0, -0.6}, 90, [&] { bench(); });
        for (const Point& place : {Point(-4.4, 0, -2.4), Point(-5.5, 0, 4.5), Point(-17, 0, -2.9), Point(17, 0, -13)}) {
            box(stone, place, {1.1, 0.3, 1.1});
            tree(place, 5.2);
        }
        for (int i = 0; i < 5; ++i) {
            lathe(iron, {3.5, 0, 1.1 * i - 0.2}, {{0.08, 0}, {0.06, 0.75}, {0.085, 0.85}, {0, 0.95}}, 8);
        }
        // An advertising column.
        lathe({texture::painting(4), 0xffffff, 1.1}, {-2.9, 0, 2.3}, {{0.525, 0.3}, {0.525, 2.5}}, 16);
        lathe(iron.tinted(0x27564a), {-2.9, 0, 2.3},
              {{0.6, 0}, {0.58, 0.3}, {0.5, 0.32}, {0.5, 2.5}, {0.66, 2.56}, {0.3, 2.9}, {0, 3.2}}, 16);
        for (const double x : {-0.7, 1.9}) at({x, 0, 3.7}, 25, [&] { cafeTable(); });
        at({-1.2, 0, -3}, 0, [&] {
            box(wood, {0, 0, 0}, {1.8, 0.45, 0.5});
            blob({foliage.texture, 0xffffff, 1.2}, {0, 0.45, 0}, {0.85, 0.2, 0.24}, 0.1);
            for (int i = 0; i < 22; ++i)
                flower(Point(0, 0.45, 0) + scatter({0.8, 0, 0.15}), random.uniform(0.25, 0.45),
                       i % 2 == 0 ? 0xf0483c : 0xffd23c);
        });
        rod(iron, {1.1, 0, -3.2}, {1.1, 2.7, -3.2}, 0.035);
        picture({texture::sign("SIGHTLINE SQ", 0x1f4f96, 0xffffff)}, {1.1, 2.5, -3.16}, {1.3, 0, 0}, {0, 0.33, 0});
        lathe(paint.tinted(0xd03a2a), {2.9, 0, -1.6},
              {{0.16, 0}, {0.11, 0.08}, {0.11, 0.5}, {0.15, 0.55}, {0.09, 0.7}, {0, 0.76}}, 10);
    }

    void cafeTable() {
        table(wood, {0.75, 0.74, 0.75});
        for (const double side : {90.0, -90.0}) at({-side / 140, 0, 0}, side, [&] { chair(0x2f8a7b); });
        rod(iron, {0, 0, 0}, {0, 2.7, 0}, 0.02);
        for (int panel = 0; panel < 10; ++panel) {
            std::vector<Point> points;
            for (const Eigen::Vector2d& ring : {Eigen::Vector2d(1.15, 2.15), {1.15, 2.27}, {0.62, 2.52}, {0.01, 2.7}}) {
                for (const int side : {panel, panel + 1})
                    points.emplace_back(ring.x() * around(36 * side) + Point(0, ring.y(), 0));
            }
            skin(paint.tinted(panel % 2 == 0 ? 0xc8372d : 0xdcd4c4), points, 2, false);
        }
    }

    /// A car that points along +X.
    void car(std::uint32_t color) {
        const Finish body = paint.tinted(color);
        slab(body,
             {{-2.05F, 0.25F},
              {2.05F, 0.25F},
              {2.1F, 0.62F},
              {1.9F, 0.8F},
              {0.9F, 0.92F},
              {-1.9F, 0.92F},
              {-2.1F, 0.7F}},
             1.72);
        slab(paint.tinted(0x34495e), {{-1.6F, 0.92F}, {0.95F, 0.92F}, {0.3F, 1.38F}, {-1.1F, 1.38F}}, 1.52);
        box(body, {-0.4, 1.38, 0}, {1.46, 0.05, 1.54});
        box(body, {-0.35, 0.9, 0}, {0.1, 0.5, 1.55});
        box(iron.tinted(0x2a2b30), {0, 0, 0}, {4.1, 0.012, 1.7});
        for (const double z : {-1.0, 1.0}) {
            box(bulb, {2.03, 0.58, 0.6 * z}, {0.14, 0.12, 0.34});
            box(bulb.tinted(0xc82820), {-2.05, 0.64, 0.62 * z}, {0.12, 0.12, 0.32});
            for (const double x : {-1.3, 1.3}) {
                blob(iron.tinted(0x1c1c20), {x, 0.33, 0.8 * z}, {0.34, 0.34, 0.14}, 0, 12);
                blob(paint, {x, 0.33, 0.9 * z}, {0.19, 0.19, 0.06}, 0, 8);
            }
        }
    }

    /// Cars take turns at the crossing, and wrap around inside the towers that close the streets.
    Mover traffic(int number) {
        car(std::array{0xd23c2cU, 0xf2c230U, 0x2f6fc0U, 0xeeeeeaU}[number]);
        return {take(), [number](double seconds) -> Eigen::Isometry3f {
                    constexpr double lap = 120;
                    const double travelled = 6 * seconds + 42 + 30 * number;
                    return Eigen::Translation3f(8, -kerb, -8) *
                           Eigen::AngleAxisf(radians(90 * number), Eigen::Vector3f::UnitY()) *
                           Eigen::Translation3f(travelled - lap * std::floor(travelled / lap) - lap / 2, 0, 2);
                }};
    }

    const Finish asphalt_{texture::asphalt(), 0xffffff, 6};
    const Finish markings_ = stone.tinted(0xf4f4ee);
    const Finish paving_{texture::paving(), 0xffffff, 3.2};
    const std::array<Finish, 5> facades_{
        {{texture::facade(texture::bricks(0x9a4a36, 0xc07a58), 0xffffff, 0.42), 0xffffff, 12},
         {texture::facade(paint.texture, 0xf6d9a0, 0.46), 0xffffff, 12},
         {texture::facade(stone.texture, 0xc4d6d2, 0.5), 0xffffff, 12},
         {texture::facade(paint.texture, 0x7f93a8, 0.86), 0xffffff, 12},
         {texture::facade(paint.texture, 0xeab0a0, 0.4), 0xffffff, 12}}};
    const std::array<Finish, 3> awnings_{{{texture::stripes(0xc8372d, 0xf4eee0), 0xffffff, 0.7},
                                          {texture::stripes(0x27705c, 0xf4eee0), 0xffffff, 0.7},
                                          {texture::stripes(0x28588f, 0xf0d058), 0xffffff, 0.7}}};
    const std::array<cv::Mat3b, 4> windows_{texture::shopWindow(0), texture::shopWindow(1), texture::shopWindow(2),
                                            texture::shopWindow(3)};
    const std::array<cv::Mat3b, 5> signs_{
        texture::sign("BAKERY", 0x6e2a22, 0xf6e6b8), texture::sign("BOOKS", 0x1f3a5c, 0xffffff),
        texture::sign("CAFE", 0x22262a, 0xf0c860), texture::sign("FLOWERS", 0x27705c, 0xffffff),
        texture::sign("OPTICIAN", 0xf2eee4, 0x28588f)};
    const cv::Mat3b banner_ = texture::painting(1);
    std::size_t built_ = 0;
    std::size_t shops_ = 0;
};

}  // namespace

World cityWorld() {
    return City().build();
}

}  // namespace sightline
