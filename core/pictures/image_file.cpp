#include "core/pictures/image_file.h"

#include <QBuffer>
#include <QImage>
#include <QImageReader>
#include <map>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/files/files.h"

namespace sightline {
namespace {

QImage decode(const std::filesystem::path& path) {
    QByteArray bytes = QByteArray::fromStdString(readFile(path, 256 * megabyte));
    QBuffer buffer(&bytes);
    QImageReader::setAllocationLimit(256);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    QImage image = reader.read();
    if (image.isNull()) {
        throw InputError(path, "is not a picture of up to 256 MB: " + reader.errorString().toStdString());
    }
    return image;
}

cv::Mat copyPixels(const QImage& image, int type) {
    return cv::Mat(image.height(), image.width(), type, const_cast<uchar*>(image.constBits()), image.bytesPerLine())
        .clone();
}

}  // namespace

cv::Mat3b readColorImage(const std::filesystem::path& path) {
    return toColorMat(decode(path));
}

cv::Mat1w readGrey16Image(const std::filesystem::path& path) {
    const QImage image = decode(path);
    if (image.format() != QImage::Format_Grayscale16) throw InputError(path, "is not a 16-bit grey picture");
    return copyPixels(image, CV_16UC1);
}

void writePng(const std::filesystem::path& path, const cv::Mat& image) {
    writePng(path, toQImage(image));
}

void writePng(const std::filesystem::path& path, const QImage& image) {
    writeFileAtomically(path, encodePng(image));
}

std::string encodePng(const QImage& image) {
    QBuffer buffer;
    if (!image.save(&buffer, "PNG")) throw InputError("There is no picture to save yet.");
    return buffer.data().toStdString();
}

QImage toQImage(const cv::Mat& image) {
    static const std::map<int, QImage::Format> formats = {{CV_8UC3, QImage::Format_RGB888},
                                                          {CV_8UC4, QImage::Format_RGBA8888},
                                                          {CV_8UC1, QImage::Format_Grayscale8},
                                                          {CV_16UC1, QImage::Format_Grayscale16}};
    if (image.empty()) return {};
    const QImage::Format format = formats.at(image.type());
    const auto release = [](void* owner) { delete static_cast<cv::Mat*>(owner); };
    return {image.ptr(), image.cols, image.rows,        static_cast<qsizetype>(image.step),
            format,      release,    new cv::Mat(image)};
}

cv::Mat3b toColorMat(const QImage& image) {
    return copyPixels(image.convertToFormat(QImage::Format_RGB888), CV_8UC3);
}

cv::Mat4b withAlpha(const cv::Mat3b& color) {
    cv::Mat4b result;
    cv::cvtColor(color, result, cv::COLOR_RGB2RGBA);
    return result;
}

cv::Mat3b withoutAlpha(const cv::Mat4b& color) {
    cv::Mat3b result;
    cv::cvtColor(color, result, cv::COLOR_RGBA2RGB);
    return result;
}

}  // namespace sightline
