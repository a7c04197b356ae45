#include <opencv2/imgproc.hpp>

#include "scene/world/paint.h"
#include "scene/world/textures.h"
#include "scene/world/world.h"

namespace sightline::texture {
namespace {

const cv::Size fine(512, 512);
const cv::Size coarse(256, 256);

/// Thin lines where smooth noise passes through zero: 1 on a line, and 0 from `width` away.
cv::Mat1f veins(const cv::Mat1f& field, double width) {
    const cv::Mat1f closeness = 1 - cv::abs(field) / width;
    return cv::Mat(cv::max(closeness, 0.0));
}

void drawWindow(cv::Mat3b& wall, const cv::Rect& window, Random& random) {
    cv::rectangle(wall, window + cv::Point(-4, -5) + cv::Size(8, 12), ink(0xe4ddd0), cv::FILLED);
    cv::rectangle(wall, cv::Rect(window.x - 5, window.br().y + 7, window.width + 10, 3), ink(0x4a443e), cv::FILLED);
    const bool lit = random.chance(0.12);
    fillGradient(wall(window), lit ? ink(0xf5dc9a) : between(0x3c5a78, 0x9cc0de, random.uniform()),
                 lit ? ink(0xb98a4a) : between(0x18222e, 0x3f5870, random.uniform()));
    if (random.chance(0.4)) wall(window).rowRange(0, 8 + random.below(window.height / 2)).setTo(ink(0xcfc8b8));
    wall(window).rowRange(0, 4) *= 0.5;
    wall(window).colRange(window.width / 2 - 1, window.width / 2 + 2).setTo(ink(0xd8d2c6));
}

}  // namespace

cv::Mat3b mottled(double contrast) {
    return shaded(plain(coarse, 0xe6e6e6), noise(coarse, {8, 8}, 5, 1, 0.8), contrast);
}

cv::Mat3b woodGrain() {
    cv::Mat1f rings = noise(fine, {2, 16}, 3, 2, 0.4);
    for (float& value : rings) value = std::sin(11 * value);
    return shaded(shaded(plain(fine, 0xdcdcdc), rings, 0.09), noise(fine, {4, 64}, 3, 3), 0.12);
}

cv::Mat3b marble() {
    const cv::Mat3b cloudy = shaded(plain(fine, 0xefeeec), noise(fine, {8, 8}, 5, 4), 0.06);
    return shaded(cloudy, veins(noise(fine, {4, 4}, 6, 5, 0.55), 0.08), -0.28);
}

cv::Mat3b bark() {
    const cv::Mat3b rough = shaded(plain(coarse, 0xcfcfcf), noise(coarse, {16, 8}, 4, 6, 0.8), 0.22);
    return shaded(rough, veins(noise(coarse, {16, 2}, 3, 7), 0.25), -0.5);
}

cv::Mat3b asphalt() {
    const cv::Mat3b worn = shaded(plain(fine, 0x606268), noise(fine, {4, 4}, 7, 8, 0.92), 0.13);
    return shaded(worn, veins(noise(fine, {2, 2}, 7, 9), 0.012), -0.4);
}

cv::Mat3b blocks(cv::Size count, double stagger, std::uint32_t first, std::uint32_t second, std::uint32_t joint,
                 const cv::Mat3b& grain) {
    Random random(first, second);
    cv::Mat3b picture = plain(fine, joint);
    const cv::Size block(fine.width / count.width, fine.height / count.height);
    for (int row = 0; row < count.height; ++row) {
        for (int column = 0; column < count.width; ++column) {
            const cv::Scalar color = between(first, second, random.uniform());
            const int left = static_cast<int>((column + row * stagger) * block.width) % fine.width;
            for (const int x : {left, left - fine.width}) {
                cv::rectangle(picture, cv::Rect(cv::Point(x, row * block.height), block - cv::Size(3, 3)), color,
                              cv::FILLED);
            }
        }
    }
    cv::Mat3b fitted;
    cv::resize(grain, fitted, fine);
    return picture.mul(fitted, 1 / 228.0);
}

cv::Mat3b paving() {
    return blocks({8, 8}, 0.5, 0x968b80, 0xd2c8b8, 0x5c564e, mottled(0.12));
}

cv::Mat3b bricks(std::uint32_t first, std::uint32_t second) {
    return blocks({8, 16}, 0.5, first, second, 0xbdb4a6, mottled(0.14));
}

cv::Mat3b greenery(std::uint32_t dark, std::uint32_t light, int length, int width) {
    Random random(dark, light);
    cv::Mat3b picture = plain(fine, dark);
    const int count = fine.area() / (length * width);
    for (int i = 0; i < count; ++i) {
        const cv::Point centre(random.below(fine.width), random.below(fine.height));
        const double angle = random.uniform(0, 180);
        // Later ones lie on top, where there is more light.
        const cv::Scalar color = between(dark, light, (0.3 + 0.7 * i / count) * random.uniform(0.4, 1));
        for (const int dx : {0, centre.x < fine.width / 2 ? fine.width : -fine.width}) {
            for (const int dy : {0, centre.y < fine.height / 2 ? fine.height : -fine.height}) {
                const cv::Point at = centre + cv::Point(dx, dy);
                if (!cv::Rect(-length, -length, fine.width + 2 * length, fine.height + 2 * length).contains(at))
                    continue;
                cv::ellipse(picture, at, {length, width}, angle, 0, 360, color, cv::FILLED);
            }
        }
    }
    return shaded(picture, noise(fine, {4, 4}, 3, 10), 0.2);
}

cv::Mat3b facade(const cv::Mat3b& wall, std::uint32_t tint, double glazing) {
    constexpr int bay = 128;
    Random random(tint);
    cv::Mat3b small;
    cv::resize(wall, small, {bay, bay}, 0, 0, cv::INTER_AREA);
    cv::Mat3b picture = cv::Mat(cv::repeat(small, 4, 4)).mul(plain(fine, tint), 1 / 255.0);
    const cv::Size window(static_cast<int>(glazing * bay), 72);
    for (int storey = 0; storey < 4; ++storey) {
        picture.rowRange(storey * bay, storey * bay + 4) *= 0.72;
        for (int column = 0; column < 4; ++column) {
            drawWindow(picture, {cv::Point(column * bay + (bay - window.width) / 2, storey * bay + 26), window},
                       random);
        }
    }
    return picture;
}

cv::Mat3b stripes(std::uint32_t first, std::uint32_t second) {
    cv::Mat3b picture = plain({64, 64}, first);
    picture.colRange(0, 32).setTo(ink(second));
    return picture;
}

cv::Mat3b sky(const Eigen::Vector3f& towardsSun) {
    const cv::Mat1f clouds = noise(fine, {8, 8}, 6, 12, 0.55);
    const auto cloudAt = [&](float x, float z) { return clouds(cvRound(z) & 511, cvRound(x) & 511); };
    const auto mixed = [](const Eigen::Vector3f& from, const Eigen::Vector3f& to, float share) -> Eigen::Vector3f {
        return from + (to - from) * std::clamp(share, 0.0F, 1.0F);
    };
    cv::Mat3b picture(fine);
    for (int y = 0; y < fine.height; ++y) {
        for (int x = 0; x < fine.width; ++x) {
            const Eigen::Vector2f at = (Eigen::Vector2f(x, y).array() / fine.width - 0.5F) / skyRadius;
            const float squared = std::min(1.0F, at.squaredNorm());
            const Eigen::Vector3f direction = Eigen::Vector3f(2 * at.x(), 1 - squared, 2 * at.y()) / (1 + squared);
            const float low = 1 - direction.y();
            Eigen::Vector3f color = mixed(rgb(0x3f7fd6), rgb(0xd3e4f2), low * low * low);
            // Clouds lie on a gently curved layer, and are grey on the side away from the sun.
            const Eigen::Vector3f layer = direction * 170 / (direction.y() + 0.3F);
            const float density = cloudAt(layer.x(), layer.z());
            const float sunward = cloudAt(layer.x() + 6 * towardsSun.x(), layer.z() + 6 * towardsSun.z());
            const Eigen::Vector3f cloud =
                mixed(rgb(0xffffff), rgb(0xb4c0d4), 0.5F * density + 1.5F * (sunward - density));
            color = mixed(color, cloud, (density - 0.12F) * 2.6F * std::min(1.0F, 6 * direction.y()));
            color = mixed(color, rgb(0xfffbea), 0.004F / (1.0005F - direction.dot(towardsSun)));
            picture(y, x) = cv::Vec3f(color.x(), color.y(), color.z()) * 255;
        }
    }
    return picture;
}

}  // namespace sightline::texture
