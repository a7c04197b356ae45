#include "scene/model/hologram_face.h"

#include <QCache>
#include <QStringList>
#include <mutex>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/pictures/image_file.h"
#include "scene/model/shapes.h"
#include "scene/render/lettering.h"

namespace sightline {
namespace {

constexpr int faceWidth = 384;
constexpr int faceMargin = 14;

cv::Mat1b fittedText(const std::string& text, cv::Size room) {
    constexpr int smallest = 12;
    for (int size = 96;; size -= 6) {
        cv::Mat1b cover = lettering(text, size, room.width);
        if (size <= smallest || (cover.cols <= room.width && cover.rows <= room.height)) return cover;
    }
}

void drawFittedPicture(const cv::Mat3b& picture, const cv::Mat3b& area) {
    const double scale = std::min(double(area.cols) / picture.cols, double(area.rows) / picture.rows);
    const cv::Size size(std::max(1, cvRound(scale * picture.cols)), std::max(1, cvRound(scale * picture.rows)));
    cv::resize(picture, area(cv::Rect(cv::Point(area.size() - size) / 2, size)), size, 0, 0,
               scale < 1 ? cv::INTER_AREA : cv::INTER_LINEAR);
}

cv::Mat3b paintFace(const Hologram& hologram, const Eigen::Vector3f& color) {
    const Eigen::Vector3f size = boundsOf(hologram.shape).sizes();
    const cv::Vec3b paper = cv::Vec3f(color.data()) * 255;
    cv::Mat3b face(static_cast<int>(faceWidth * size.y() / size.x()), faceWidth, paper);
    const cv::Mat3b inside = face({faceMargin, face.rows - faceMargin}, {faceMargin, face.cols - faceMargin});
    std::string text = QString::fromStdString(hologram.text).left(400).toStdString();
    if (!hologram.pictureFile.empty()) {
        try {
            drawFittedPicture(readColorImage(hologram.pictureFile), inside);
        } catch (const InputError&) {
            // Opening the project checked the file, so it has gone since. Drawing goes on, and says so.
            text = "Picture missing";
        }
    }
    const bool pale = color.dot(Eigen::Vector3f(0.34F, 0.5F, 0.16F)) > 0.59F;
    if (!text.empty()) stamp(inside, fittedText(text, inside.size()), cv::Vec3b::all(pale ? 0x22 : 0xff));
    return face;
}

}  // namespace

std::shared_ptr<const Model> dressedModelOf(const Hologram& hologram) {
    const bool isPanel = hologram.shape == HologramShape::Advert || hologram.shape == HologramShape::Message;
    if (!isPanel || hologram.outlined || (hologram.text.empty() && hologram.pictureFile.empty()))
        return modelOf(hologram);

    static std::mutex mutex;
    static QCache<QStringList, std::shared_ptr<const Model>> faces(2000);
    const QStringList key = {QString::number(static_cast<int>(hologram.shape)), QString::fromStdString(hologram.text),
                             QString::fromStdString(hologram.pictureFile)};
    const std::lock_guard lock(mutex);
    if (const auto* known = faces.object(key)) return *known;
    auto dressed = std::make_shared<Model>(*modelOf(hologram));
    Material& material = dressed->meshes.front().material;
    material = {Eigen::Vector3f::Ones(), paintFace(hologram, material.color), material.glow};
    faces.insert(key, new std::shared_ptr<const Model>(dressed));
    return dressed;
}

}  // namespace sightline
