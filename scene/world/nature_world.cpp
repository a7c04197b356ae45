#include "core/arithmetic/pose.h"
#include "scene/world/built_in_worlds.h"
#include "scene/world/paint.h"
#include "scene/world/people.h"
#include "scene/world/props.h"

namespace sightline {
namespace {

class Nature : public Props {
public:
    Nature() : Props(2) {}

    World build() {
        World world;
        world.lighting.towardsSun = Eigen::Vector3f(0.55F, 0.62F, 0.56F).normalized();
        world.lighting.occlusionReach = 0.8F;
        ground();
        beds();
        fence();
        at({0.9, 0, -2.75}, -8, [&] { bench(); });
        at({-2.9, 0, -1.2}, 70, [&] { birdHouse(); });
        for (int i = 0; i < 5; ++i) tree(random.uniform(5.5, 8) * around(72 * i + 5), random.uniform(4.2, 5.6));
        for (int i = 0; i < 44; ++i) {
            const Point base = random.uniform(13, 34) * around(137.5 * i);
            if (i % 2 == 0) {
                fir(base, random.uniform(6, 10));
            } else {
                tree(base, random.uniform(5, 7.5), i % 3 == 0 ? 0xffd890 : 0xe8f4e0);
            }
        }
        ridge({grass_.texture, 0xc4dcc0, 30}, 45, 110, 15, 1);
        ridge({texture::blocks({1, 1}, 0, 0x9fb2cc, 0x9fb2cc, 0x9fb2cc, texture::mottled(0.1)), 0xffffff, 150}, 200,
              380, 95, 2);
        world.scenery = take();
        world.movers.push_back(balloon());
        addWalkers(world, *this, {{{0, 0}, {0, 0}, 4.65}, {{0, 0}, {0, 0}, 4.65, 0.4}, {{0, 0}, {0, 0}, 9.5, 0.2}});
        world.sky = texture::sky(world.lighting.towardsSun);
        return world;
    }

private:
    void ground() {
        sheet(grass_, {-10, 0, 10}, {20, 0, 0}, {0, 0, -20}, 5);
        for (int side = 0; side < 4; ++side) {
            at({0, 0, 0}, 90 * side, [&] { sheet(grass_, {-10, 0, -10}, {60, 0, 0}, {0, 0, -40}, 20); });
        }
        for (int step = -7; step <= 7; ++step) {
            const Point place(0.8 * std::sin(0.5 * step) - 0.6, 0, 0.62 * step);
            blob(stone.tinted(0xc4bcae), place, {random.uniform(0.3, 0.4), 0.025, 0.26}, 0.12, 9);
        }
    }

    void beds() {
        constexpr std::array<std::uint32_t, 5> petals{0xf0483c, 0xffd23c, 0xffffff, 0xb070e0, 0xff8fb8};
        for (int bed = 0; bed < 24; ++bed) {
            // The beds follow the square in which people walk.
            const Point towards = around(15 * bed + 7);
            const Point centre = towards * random.uniform(2.95, 3.2) / towards.cwiseAbs().maxCoeff();
            if (bed == 4 || bed == 5) continue;
            if (bed % 4 == 0) {
                fern(centre, 0.68, 9);
            } else if (bed % 4 == 2) {
                const double radius = random.uniform(0.45, 0.6);
                blob({foliage.texture, 0xffffff, 1.2}, centre + Point(0, 0.8 * radius, 0),
                     {radius, 1.3 * radius, radius}, 0.12, 12);
                blob(stone, centre * 0.86 + scatter({0.2, 0, 0.2}), {0.3, 0.26, 0.24}, 0.2, 7);
            } else {
                for (int i = 0; i < 11; ++i)
                    flower(centre + scatter({0.42, 0, 0.42}), random.uniform(0.4, 0.95), petals[bed / 2 % 5]);
            }
            for (int tuft = 0; tuft < 2; ++tuft) {
                const Point root = centre * random.uniform(0.7, 0.85) + scatter({0.3, 0, 0.3});
                for (int i = 0; i < 7; ++i)
                    blade(leaf.tinted(0x8cc050), root, Point(0, 0.24, 0) + scatter({0.14, 0.07, 0.14}), 0.035);
            }
        }
    }

    void fence() {
        constexpr int posts = 18;
        const Finish weathered = wood.tinted(0xb89c7c);
        for (int post = 0; post < posts; ++post) {
            const Point foot = 5 * around(360.0 * post / posts);
            const Point next = 5 * around(360.0 * (post + 1) / posts);
            box(weathered, foot, {0.11, 1.15, 0.11});
            for (const double y : {0.5, 0.95}) rod(weathered, foot + Point(0, y, 0), next + Point(0, y, 0), 0.04, 5);
        }
    }

    void birdHouse() {
        rod(bark, {0, 0, 0}, {0, 1.3, 0}, 0.035);
        slab(wood.tinted(0x6aa8d0), {{-0.13F, 1.3F}, {0.13F, 1.3F}, {0.15F, 1.52F}, {-0.15F, 1.52F}}, 0.24);
        slab(wood.tinted(0xc8503c), {{-0.22F, 1.52F}, {0.22F, 1.52F}, {0, 1.7F}}, 0.32);
        blob(iron, {0, 1.43, 0.12}, {0.04, 0.04, 0.005}, 0, 8);
    }

    void fir(const Point& base, double height) {
        rod(bark, base, base + Point(0, 0.3 * height, 0), 0.025 * height, 5);
        for (int tier = 0; tier < 4; ++tier) {
            const double radius = height * (0.24 - 0.045 * tier);
            lathe({foliage.texture, 0x8cb4a0, 1.6}, base + Point(0, height * (0.14 + 0.18 * tier), 0),
                  {{radius, 0}, {0, 0.32 * height}}, 9);
        }
    }

    /// A ring of hills between two distances.
    void ridge(const Finish& finish, double inner, double outer, double height, int seed) {
        const cv::Mat1f relief = texture::noise({128, 8}, {16, 2}, 3, seed, 0.5);
        std::vector<Point> points;
        for (int ring = 0; ring < 6; ++ring) {
            for (int i = 0; i < 128; ++i) {
                const double rise = height * ring / 5 * (0.8 + 0.45 * relief(ring, i)) - 0.2;
                points.emplace_back(around(-360.0 * i / 128) * std::lerp(inner, outer, ring / 5.0) + Point(0, rise, 0));
            }
        }
        skin(finish, points, 128, true);
    }

    Mover balloon() {
        lathe({texture::stripes(0xe8503a, 0xffe8a8), 0xffffff, 1.2}, {0, 0, 0},
              {{0.5, 1.4}, {1.7, 3}, {2.45, 4.4}, {2.6, 5.4}, {2.2, 6.6}, {1.3, 7.4}, {0, 7.7}}, 16);
        box(wood, {0, 0, 0}, {0.8, 0.7, 0.8});
        for (int rope = 0; rope < 4; ++rope)
            rod(iron, 0.5 * around(45 + 90 * rope), 0.5 * around(45 + 90 * rope) + Point(0, 1.5, 0), 0.03, 3);
        return {take(), [](double seconds) {
                    return Eigen::Isometry3f(
                        Eigen::Translation3f((40 * around(105 + 1.5 * seconds) + Point(0, 13, 0)).cast<float>()));
                }};
    }

    const Finish grass_{texture::greenery(0x35591f, 0xa9c95c, 12, 2), 0xffffff, 3};
};

}  // namespace

World natureWorld() {
    return Nature().build();
}

}  // namespace sightline
