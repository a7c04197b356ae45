#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

class QFileDevice;

namespace sightline {

/// A file that is written in parts and replaces `path` at `commit`, or never. Missing folders above it are made.
/// A pipe or a device is written to instead. Any failure is an InputError with the system's reason.
class SavedFile {
public:
    explicit SavedFile(std::filesystem::path path);
    ~SavedFile();

    /// Each call reaches the system, so give it large parts.
    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    std::unique_ptr<QFileDevice> file_;
};

}  // namespace sightline
