#include "study/clips/clip_file.h"

#include <fmt/format.h>

#include <QtEndian>

#include "core/base/error.h"
#include "core/files/files.h"

namespace sightline::study {
namespace {

constexpr std::string_view clipMagic = "SLCLIP\r\n";
constexpr std::uint32_t clipVersion = 1;
constexpr std::uint32_t longestSide = 4096;
constexpr std::uint32_t mostFrames = 30'000;
constexpr qint64 lengthBytes = sizeof(std::uint32_t);

}  // namespace

ClipWriter::ClipWriter(const std::filesystem::path& path, cv::Size size, int frames)
    : path_(path), size_(size), file_(QString::fromStdString(path.string())) {
    createFolder(path.parent_path());
    if (!file_.open(QIODevice::WriteOnly)) fail();
    write(clipMagic);
    for (const int number : {static_cast<int>(clipVersion), size.width, size.height, frames}) write(number);
}

void ClipWriter::add(const cv::Mat4b& frame) {
    CV_Assert(frame.size() == size_);
    const std::string bytes = encodeFrame(frame);
    write(static_cast<std::uint32_t>(bytes.size()));
    write(bytes);
    // A Zstandard frame ends in a checksum of what it holds.
    hash_.addData(QByteArrayView(bytes).last(4));
}

std::string ClipWriter::digest() const {
    return hash_.result().toHex().toStdString();
}

void ClipWriter::finish() {
    if (!file_.commit()) fail();
}

void ClipWriter::write(std::string_view bytes) {
    const auto size = static_cast<qint64>(bytes.size());
    if (file_.write(bytes.data(), size) != size) fail();
}

void ClipWriter::write(std::uint32_t number) {
    const std::uint32_t stored = qToLittleEndian(number);
    write({reinterpret_cast<const char*>(&stored), sizeof stored});
}

void ClipWriter::fail() const {
    throw InputError(path_, "cannot write: " + file_.errorString().toStdString());
}

ClipReader::ClipReader(const std::filesystem::path& path) : path_(path), file_(path) {
    if (!file_.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        throw InputError(path, "cannot read: " + file_.errorString().toStdString());
    }
    if (file_.read(clipMagic.size()).toStdString() != clipMagic) damaged("it does not start as a clip does");
    if (const std::uint32_t version = readNumber(); version != clipVersion) {
        throw InputError(path, fmt::format("has version {}, and this Sightline reads {}", version, clipVersion));
    }
    const std::uint32_t width = readNumber();
    const std::uint32_t height = readNumber();
    const std::uint32_t count = readNumber();
    if (std::min({width, height, count}) == 0 || std::max(width, height) > longestSide || count > mostFrames) {
        damaged(fmt::format("it claims {} frames of {}×{}", count, width, height));
    }
    size_ = cv::Size(static_cast<int>(width), static_cast<int>(height));
    starts_ = {file_.pos()};
    for (std::uint32_t frame = 0; frame < count; ++frame) {
        file_.seek(starts_.back());
        const std::uint32_t length = readNumber();
        if (length > 4 * width * height + 1024) damaged(fmt::format("frame {} is too long", frame + 1));
        starts_.push_back(starts_.back() + lengthBytes + length);
    }
    if (starts_.back() != file_.size()) damaged("its length is not that of its frames");
}

void ClipReader::read(int index, cv::Mat4b& frame) {
    const qint64 length = starts_.at(index + 1) - starts_.at(index) - lengthBytes;
    bytes_.resize(length);
    frame.create(size_);
    if (!file_.seek(starts_[index] + lengthBytes) || file_.read(bytes_.data(), length) != length ||
        !decoder_.decode(bytes_, frame)) {
        damaged(fmt::format("frame {} cannot be read", index + 1));
    }
}

std::uint32_t ClipReader::readNumber() {
    std::uint32_t stored = 0;
    if (file_.read(reinterpret_cast<char*>(&stored), lengthBytes) != lengthBytes) damaged("it is cut short");
    return qFromLittleEndian(stored);
}

void ClipReader::damaged(const std::string& cause) const {
    throw InputError(path_, "is damaged: " + cause + "; delete it and render the study's clips again");
}

}  // namespace sightline::study
