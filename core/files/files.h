#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace sightline {

inline constexpr std::size_t megabyte = std::size_t{1} << 20;

/// The bytes of a regular file, or of a Qt resource (":/..."). Refuses one larger than `maxBytes` without reading it.
std::string readFile(const std::filesystem::path& path, std::size_t maxBytes);

/// Replaces `path` with `bytes` or leaves it as it was, and creates missing folders above it.
void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// Creates `folder` and its parents. An existing folder is fine.
void createFolder(const std::filesystem::path& folder);

/// The extension with its dot, in lower case.
std::string lowerExtension(const std::filesystem::path& path);

}  // namespace sightline
