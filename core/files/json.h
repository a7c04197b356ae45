#pragma once

#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "core/files/files.h"
#include "core/files/json_fwd.h"

namespace sightline {

/// A value in a JSON file that knows its place, so that every wrong type or missing key is a clear InputError.
class JsonNode {
public:
    /// `file` only names the text in errors. Limits: 32 levels of nesting, 1,000 keys in one object.
    static JsonNode parse(std::string_view text, const std::filesystem::path& file);
    static JsonNode read(const std::filesystem::path& file, std::size_t maxBytes = 16 * megabyte);

    [[nodiscard]] bool has(const std::string& key) const;
    [[nodiscard]] JsonNode operator[](const std::string& key) const;
    [[nodiscard]] std::vector<std::string> keys() const;
    [[nodiscard]] std::vector<JsonNode> items(std::size_t maxCount) const;

    [[nodiscard]] double number(double min = -1e300, double max = 1e300) const;
    [[nodiscard]] std::int64_t integer(std::int64_t min, std::int64_t max) const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] const Json& json() const { return *value_; }
    [[nodiscard]] const std::filesystem::path& file() const;

    /// Checks the keys that `versionedJson` writes, and returns the version.
    int requireFormat(const std::string& format, int newestVersion) const;
    [[noreturn]] void fail(const std::string& cause) const;

private:
    struct Source;
    JsonNode(std::shared_ptr<const Source> source, const Json& value, std::string place);
    void requireObject() const;

    std::shared_ptr<const Source> source_;
    const Json* value_;
    std::string place_;
};

/// The start of every JSON file that we store: {"format": …, "version": …}.
Json versionedJson(const std::string& format, int version);

/// Bytes that are not UTF-8, as in some file names, become U+FFFD. An `indent` of -1 gives one line.
std::string toText(const Json& json, int indent = -1);

void writeJsonFile(const std::filesystem::path& path, const Json& json);

}  // namespace sightline
