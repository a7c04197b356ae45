#include "scene/model/outlined_panel.h"

#include <QGuiApplication>
#include <QPainter>
#include <map>
#include <mutex>
#include <opencv2/imgproc.hpp>

namespace sightline {
namespace {

constexpr int stencilWidth = 160;
constexpr int stencilMargin = 8;
constexpr std::size_t maxOutlineLetters = 200;
constexpr std::size_t keptOutlines = 1024;

/// OpenCV's stroke font needs no display, and is the same on every machine.
void strokeText(cv::Mat1b& area, const std::string& text) {
    const cv::Size natural = cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, 1, 1, nullptr);
    const double scale = std::min(1.0 * area.cols / natural.width, 0.6 * area.rows / natural.height);
    const cv::Point start(cvRound((area.cols - scale * natural.width) / 2),
                          cvRound((area.rows + scale * natural.height) / 2));
    cv::putText(area, text, start, cv::FONT_HERSHEY_SIMPLEX, scale, 255, scale > 0.9 ? 2 : 1);
}

/// That font has only ASCII.
void typesetText(cv::Mat1b& area, const std::string& text) {
    QImage image(area.data, area.cols, area.rows, static_cast<qsizetype>(area.step), QImage::Format_Grayscale8);
    const QString line = QString::fromStdString(text);
    QFont font;
    font.setPixelSize(area.rows / 2);
    const double fit = std::min(1.0, 1.0 * area.cols / std::max(QFontMetrics(font).horizontalAdvance(line), 1));
    font.setPixelSize(std::max(4, static_cast<int>(fit * font.pixelSize())));
    QPainter painter(&image);
    painter.setFont(font);
    painter.setPen(Qt::white);
    painter.drawText(image.rect(), Qt::AlignCenter, line);
}

cv::Mat1b outlineStencil(const std::string& text, const Eigen::Vector2f& size) {
    cv::Mat1b stencil = cv::Mat1b::zeros(cvRound(stencilWidth * size.y() / size.x()), stencilWidth);
    cv::Mat1b inner = stencil(
        cv::Rect(stencilMargin, stencilMargin, stencil.cols - 2 * stencilMargin, stencil.rows - 2 * stencilMargin));
    const bool ascii = std::ranges::all_of(text, [](char letter) { return static_cast<unsigned char>(letter) < 128; });
    if (!ascii && qobject_cast<QGuiApplication*>(QCoreApplication::instance()) != nullptr) {
        typesetText(inner, text);
    } else if (!text.empty()) {
        strokeText(inner, text);
    }
    cv::rectangle(stencil, cv::Rect({}, stencil.size()), 255);
    return stencil > 100;
}

/// One rectangle for each run of set pixels in a row.
Mesh meshOfStencil(const cv::Mat1b& stencil, const Eigen::Vector2f& size) {
    Mesh mesh;
    mesh.material = {.color = rgb(0xffe14d), .texture = {}, .glow = 1, .doubleSided = true};
    const auto addCorner = [&](int column, int row) {
        mesh.positions.emplace_back(size.x() * (float(column) / float(stencil.cols) - 0.5F),
                                    size.y() * (0.5F - float(row) / float(stencil.rows)), 0);
        mesh.normals.emplace_back(0, 0, 1);
        mesh.uvs.emplace_back(0, 0);
    };
    for (int row = 0; row < stencil.rows; ++row) {
        for (int column = 0; column < stencil.cols; ++column) {
            const int start = column;
            while (column < stencil.cols && stencil(row, column) != 0) ++column;
            if (column == start) continue;
            const auto first = static_cast<std::uint32_t>(mesh.positions.size());
            addCorner(start, row + 1);
            addCorner(column, row + 1);
            addCorner(column, row);
            addCorner(start, row);
            mesh.triangles.push_back({first, first + 1, first + 2});
            mesh.triangles.push_back({first, first + 2, first + 3});
        }
    }
    return mesh;
}

}  // namespace

OutlinedPanel outlinedPanel(const std::string& text, const Eigen::Vector2f& size) {
    static std::mutex mutex;
    static std::map<std::tuple<std::string, float, float>, OutlinedPanel> made;
    const std::string shown = text.substr(0, maxOutlineLetters);
    const std::lock_guard lock(mutex);
    if (made.size() > keptOutlines) made.clear();
    OutlinedPanel& panel = made[{shown, size.x(), size.y()}];
    if (!panel.model) {
        const cv::Mat1b stencil = outlineStencil(shown, size);
        panel = {std::make_shared<const Model>(Model{{meshOfStencil(stencil, size)}}),
                 static_cast<float>(cv::countNonZero(stencil)) / static_cast<float>(stencil.total())};
    }
    return panel;
}

}  // namespace sightline
