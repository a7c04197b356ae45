#pragma once

#include <QCryptographicHash>
#include <QFile>
#include <QSaveFile>
#include <filesystem>

#include "study/clips/frame_codec.h"

// A clip file is "SLCLIP\r\n", then the version, width, height and frame count, then each frame's length and bytes.
// The numbers have 32 bits and are little-endian.
namespace sightline::study {

/// The file appears only at `finish`.
class ClipWriter {
public:
    ClipWriter(const std::filesystem::path& path, cv::Size size, int frames);

    /// RGBA.
    void add(const cv::Mat4b& frame);
    /// A hash of the pictures so far. It does not depend on the version of the compressor.
    [[nodiscard]] std::string digest() const;
    void finish();

private:
    void write(std::string_view bytes);
    void write(std::uint32_t number);
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    cv::Size size_;
    QSaveFile file_;
    QCryptographicHash hash_{QCryptographicHash::Sha1};
};

class ClipReader {
public:
    /// Refuses a file that is cut short.
    explicit ClipReader(const std::filesystem::path& path);

    [[nodiscard]] cv::Size size() const { return size_; }
    [[nodiscard]] int frames() const { return static_cast<int>(starts_.size()) - 1; }
    /// As B, G, R, 255. A `frame` that already has the clip's size is filled in place.
    void read(int index, cv::Mat4b& frame);

private:
    std::uint32_t readNumber();
    [[noreturn]] void damaged(const std::string& cause) const;

    std::filesystem::path path_;
    QFile file_;
    cv::Size size_;
    /// Where each frame's length stands, and the end of the file.
    std::vector<qint64> starts_;
    std::string bytes_;
    FrameDecoder decoder_;
};

}  // namespace sightline::study
