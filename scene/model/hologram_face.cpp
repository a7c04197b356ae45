#include "scene/model/hologram_face.h"

#include <QCache>
#include <QGuiApplication>
#include <QPainter>
#include <mutex>

#include "core/base/error.h"
#include "core/pictures/image_file.h"
#include "scene/model/shapes.h"

namespace sightline {
namespace {

constexpr int faceWidth = 384;
constexpr int faceMargin = 14;

void drawFittedText(QPainter& painter, const QRect& area, const QString& text, const QColor& ink) {
    constexpr int flags = static_cast<int>(Qt::AlignCenter) | Qt::TextWordWrap;
    QFont font("Inter");
    font.setBold(true);
    for (int size = 96; size >= 12; size -= 6) {
        font.setPixelSize(size);
        if (area.contains(QFontMetrics(font).boundingRect(area, flags, text))) break;
    }
    painter.setFont(font);
    painter.setPen(ink);
    painter.drawText(area, flags, text);
}

cv::Mat3b paintFace(const Hologram& hologram, const Eigen::Vector3f& color) {
    const Eigen::Vector3f size = boundsOf(hologram.shape).sizes();
    QImage face(faceWidth, static_cast<int>(faceWidth * size.y() / size.x()), QImage::Format_RGB32);
    const QColor paper = QColor::fromRgbF(color.x(), color.y(), color.z());
    face.fill(paper);
    QPainter painter(&face);
    const QRect inside = face.rect().adjusted(faceMargin, faceMargin, -faceMargin, -faceMargin);
    QString text = QString::fromStdString(hologram.text).left(400);
    if (!hologram.pictureFile.empty()) {
        try {
            const QImage picture = toQImage(readColorImage(hologram.pictureFile))
                                       .scaled(inside.size(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
            painter.drawImage(inside.center() - picture.rect().center(), picture);
        } catch (const InputError&) {
            // Opening the project checked the file, so it has gone since. Drawing goes on, and says so.
            text = "Picture missing";
        }
    }
    if (qobject_cast<QGuiApplication*>(QCoreApplication::instance()) != nullptr) {
        drawFittedText(painter, inside, text, qGray(paper.rgb()) > 150 ? QColor(0x22, 0x22, 0x22) : QColor(Qt::white));
    }
    painter.end();
    return toColorMat(face);
}

}  // namespace

std::shared_ptr<const Model> dressedModelOf(const Hologram& hologram) {
    const bool isPanel = hologram.shape == HologramShape::Advert || hologram.shape == HologramShape::Message;
    if (!isPanel || (hologram.text.empty() && hologram.pictureFile.empty())) return modelOf(hologram);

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
