#include <opencv2/imgproc.hpp>

#include "scene/world/paint.h"
#include "scene/world/textures.h"

namespace sightline::texture {
namespace {

const cv::Size canvas(256, 256);

void paintLandscape(cv::Mat3b& picture, Random& random) {
    const std::uint32_t near = random.chance(0.5) ? 0x14323a : 0x33203f;
    const std::uint32_t haze = random.chance(0.5) ? 0xf2b880 : 0xbfdcd8;
    fillGradient(picture.rowRange(0, 170), ink(random.chance(0.5) ? 0x2d5b94 : 0xc2503a), ink(0xfbe7b8));
    cv::circle(picture, {50 + random.below(150), 50 + random.below(40)}, 20, ink(0xfff6da), cv::FILLED, cv::LINE_AA);
    for (int ridge = 0; ridge < 5; ++ridge) {
        const cv::Mat1f heights = noise({256, 1}, {4, 1}, 5, random.bits(), 0.45);
        std::vector<cv::Point> outline{{256, 256}, {0, 256}};
        for (int x = 0; x < 256; ++x) outline.emplace_back(x, cvRound(115 + 27 * ridge + 26 * heights(x)));
        cv::fillPoly(picture, std::vector{outline}, between(haze, near, 0.2 + 0.2 * ridge), cv::LINE_AA);
    }
}

void paintGrid(cv::Mat3b area, int splits, Random& random) {
    if (splits == 0 || std::max(area.rows, area.cols) < 40) {
        area.setTo(ink(random.chance(0.5) ? 0xf1ece0 : accent(random)));
        cv::rectangle(area, cv::Rect({}, area.size()), ink(0x1c1c20), 4);
        return;
    }
    const bool wide = area.cols > area.rows;
    const int cut = cvRound(random.uniform(0.3, 0.7) * std::max(area.rows, area.cols));
    paintGrid(wide ? area.colRange(0, cut) : area.rowRange(0, cut), splits - 1, random);
    paintGrid(wide ? area.colRange(cut, area.cols) : area.rowRange(cut, area.rows), splits - 1, random);
}

void paintRings(cv::Mat3b& picture, Random& random) {
    for (int cell = 0; cell < 9; ++cell) {
        cv::Mat3b square = picture(cv::Rect(cell % 3 * 85, cell / 3 * 85, 86, 86));
        square.setTo(ink(accent(random)));
        for (int radius = 40; radius > 4; radius -= 6 + random.below(8)) {
            cv::circle(square, {41 + random.below(5), 41 + random.below(5)}, radius, ink(accent(random)), cv::FILLED,
                       cv::LINE_AA);
        }
    }
}

/// Short strokes that follow a swirling field.
void paintSwirls(cv::Mat3b& picture, Random& random) {
    const cv::Mat1f field = noise(canvas, {4, 4}, 1, random.bits());
    const std::uint32_t bright = random.chance(0.5) ? 0xf4d54e : 0xf08a5a;
    for (int stroke = 0; stroke < 2200; ++stroke) {
        const cv::Point at(random.below(256), random.below(256));
        const double level = field(at) + random.uniform(-0.25, 0.25);
        const cv::Scalar color = level > 0.25 ? between(bright, 0xfff8dc, random.uniform())
                                              : between(0x12285e, 0x6aaed6, std::clamp(0.75 + level, 0.0, 1.0));
        cv::ellipse(picture, at, {11, 3}, 170 * field(at), 0, 360, color, cv::FILLED);
    }
}

void writeCentred(cv::Mat3b area, const std::string& text, std::uint32_t color, int thickness) {
    const cv::Size unit = cv::getTextSize(text, cv::FONT_HERSHEY_DUPLEX, 1, 1, nullptr);
    const double scale = std::min(0.88 * area.cols / unit.width, 0.52 * area.rows / unit.height);
    const cv::Point start(cvRound((area.cols - scale * unit.width) / 2),
                          cvRound((area.rows + scale * unit.height) / 2));
    cv::putText(area, text, start, cv::FONT_HERSHEY_DUPLEX, scale, ink(color), thickness, cv::LINE_AA);
}

}  // namespace

cv::Mat3b painting(int number) {
    Random random(number, 1);
    cv::Mat3b picture = plain(canvas, 0x23407a);
    if (number % 5 == 1) {
        paintGrid(picture, 5, random);
    } else if (number % 5 == 2) {
        paintSwirls(picture, random);
    } else if (number % 5 == 4) {
        paintRings(picture, random);
    } else {
        paintLandscape(picture, random);
    }
    return shaded(picture, noise(canvas, {32, 64}, 2, number), 0.06);
}

cv::Mat3b bookSpines(int number) {
    Random random(number, 2);
    cv::Mat3b picture = plain(canvas, 0x241a14);
    for (int x = 2; x < 240;) {
        const cv::Rect spine(cv::Point(x, 10 + random.below(70)), cv::Point(x + 9 + random.below(9), 256));
        cv::rectangle(picture, spine, ink(accent(random)) * random.uniform(0.7, 1), cv::FILLED);
        cv::rectangle(picture, cv::Rect(x + 2, spine.y + 24, spine.width - 4, 10 + random.below(50)), ink(0xd9cba0),
                      cv::FILLED);
        x += spine.width + 1;
    }
    return picture;
}

cv::Mat3b chart(const std::string& title, std::uint32_t paper, std::uint32_t inkColor) {
    Random random(paper, title.size());
    cv::Mat3b picture = plain(canvas, paper);
    writeCentred(picture.rowRange(4, 44), title, inkColor, 2);
    for (int y = 60; y < 250; y += 36) cv::line(picture, {16, y}, {240, y}, between(paper, inkColor, 0.3), 2);
    for (const std::uint32_t color : {0xe8743bU, 0x3a9bd9U, 0x45b07aU}) {
        std::vector<cv::Point> curve;
        for (int x = 16, y = 110 + random.below(120); x <= 240; x += 16, y += random.below(35) - 21) {
            curve.emplace_back(x, std::clamp(y, 56, 240));
        }
        cv::polylines(picture, curve, false, ink(color), 4, cv::LINE_AA);
    }
    return picture;
}

cv::Mat3b rug() {
    const cv::Size size(512, 512);
    cv::Mat3b picture = plain(size, 0x27425f);
    cv::rectangle(picture, cv::Rect(14, 14, 484, 484), ink(0xdcc9a0), 8);
    cv::rectangle(picture, cv::Rect(40, 40, 432, 432), ink(0x9c3a2e), cv::FILLED);
    constexpr std::array<std::uint32_t, 4> colors{0x27425f, 0xdcc9a0, 0x2f7a72, 0xdb9a3c};
    for (int cell = 0; cell < 36; ++cell) {
        const cv::Point centre(76 + cell % 6 * 72, 76 + cell / 6 * 72);
        for (int ring = 0; ring < 4; ++ring) {
            const cv::Point across(34 - 8 * ring, 0);
            const cv::Point down(0, across.x);
            cv::fillConvexPoly(picture, std::vector{centre - across, centre - down, centre + across, centre + down},
                               ink(colors[(ring + (cell + cell / 6) % 2) % 4]), cv::LINE_AA);
        }
    }
    return shaded(picture, noise(size, {32, 128}, 3, 11, 0.9), 0.1);
}

cv::Mat3b leaf() {
    cv::Mat3b picture = plain({64, 64}, 0xc8c8c8);
    cv::fillConvexPoly(picture, std::vector<cv::Point>{{0, 0}, {64, 0}, {64, 64}}, ink(0xe2e2d8));
    for (int along = 4; along < 64; along += 12) {
        cv::polylines(picture, std::vector<cv::Point>{{along + 6, 64}, {along, along}, {64, along + 6}}, false,
                      ink(0xecf0d0), 1, cv::LINE_AA);
    }
    cv::line(picture, {0, 0}, {64, 64}, ink(0xfaffdc), 2, cv::LINE_AA);
    return picture;
}

cv::Mat3b sign(const std::string& text, std::uint32_t board, std::uint32_t inkColor) {
    cv::Mat3b picture = plain({256, 64}, board);
    cv::rectangle(picture, cv::Rect(3, 3, 250, 58), ink(inkColor), 2);
    writeCentred(picture, text, inkColor, 2);
    return picture;
}

cv::Mat3b shopWindow(int number) {
    Random random(number, 3);
    cv::Mat3b picture(canvas);
    fillGradient(picture, ink(0x5a4630), ink(0x1e242c));
    for (int shelf = 90; shelf < 230; shelf += 56) {
        for (int x = 8; x < 240; x += 14 + random.below(10)) {
            const int height = 14 + random.below(28);
            cv::rectangle(picture, cv::Rect(x, shelf - height, 11, height), ink(accent(random)) * 0.9, cv::FILLED);
        }
        cv::line(picture, {0, shelf}, {256, shelf}, ink(0xc9b48e), 4);
    }
    fillGradient(picture(cv::Rect(192, 0, 64, 256)), ink(0x7d9db8), ink(0x26323f));
    const cv::Scalar frame = ink(accent(random)) * 0.6;
    for (const cv::Rect pane : {cv::Rect(0, 0, 96, 226), cv::Rect(96, 0, 96, 226), cv::Rect(192, 0, 64, 256)}) {
        cv::rectangle(picture, pane, frame, 8);
    }
    picture(cv::Rect(0, 226, 192, 30)).setTo(frame);
    return picture;
}

}  // namespace sightline::texture
