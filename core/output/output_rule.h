#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sightline {

/// The one rule for what a command may replace: its own earlier output, pictures and videos, and with `overwrite`
/// anything else, but never its input. A file is a command's own while it bears that command's mark, unchanged.
struct OutputRule {
    std::string command;
    /// Files and folders.
    std::vector<std::filesystem::path> inputs = {};
    bool overwrite = false;

    /// Throws an InputError unless `file` may be written. `name` is its path within an output folder, if it has one.
    void requireWritable(const std::filesystem::path& file, const std::filesystem::path& name = {}) const;
    [[nodiscard]] bool owns(const std::filesystem::path& file, const std::filesystem::path& name = {}) const;
    void markAsOwn(const std::filesystem::path& file, const std::filesystem::path& name = {}) const;
};

/// Whether `path` is `folder` or lies below it, through any links.
bool liesWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace sightline
