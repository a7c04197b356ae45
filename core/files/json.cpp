#include "core/files/json.h"

#include <fmt/format.h>

#include <cmath>

#include "core/base/error.h"

namespace sightline {

struct JsonNode::Source {
    std::filesystem::path file;
    Json root;
};

namespace {

constexpr int maxDepth = 32;
constexpr std::size_t maxKeys = 1000;

void checkShape(const nlohmann::json& value, int depth, const std::filesystem::path& file) {
    if (!value.is_structured()) return;
    if (depth >= maxDepth) throw InputError(file, fmt::format("is nested deeper than the limit of {}", maxDepth));
    if (value.is_object() && value.size() > maxKeys) {
        throw InputError(file, fmt::format("has an object with more than the limit of {} keys", maxKeys));
    }
    for (const auto& child : value) checkShape(child, depth + 1, file);
}

}  // namespace

JsonNode::JsonNode(std::shared_ptr<const Source> source, const Json& value, std::string place)
    : source_(std::move(source)), value_(&value), place_(std::move(place)) {}

JsonNode JsonNode::parse(std::string_view text, const std::filesystem::path& file) {
    try {
        // The ordered type searches keys linearly and copies recursively, so the limits are checked before it is used.
        const auto plain = nlohmann::json::parse(text, nullptr, true, /*ignore_comments=*/true);
        checkShape(plain, 0, file);
        const auto source = std::make_shared<const Source>(Source{file, Json(plain)});
        return {source, source->root, ""};
    } catch (const nlohmann::json::exception& error) {
        const std::string message = error.what();
        throw InputError(file, "is not valid JSON (UTF-8):" + message.substr(message.find(']') + 1, 300));
    }
}

JsonNode JsonNode::read(const std::filesystem::path& file, std::size_t maxBytes) {
    return parse(readFile(file, maxBytes), file);
}

const std::filesystem::path& JsonNode::file() const {
    return source_->file;
}

void JsonNode::fail(const std::string& cause) const {
    throw place_.empty() ? InputError(file(), cause) : InputError(file(), place_, cause);
}

void JsonNode::requireObject() const {
    if (!value_->is_object()) fail(fmt::format("expected an object, found {}", value_->type_name()));
}

bool JsonNode::has(const std::string& key) const {
    requireObject();
    return value_->contains(key);
}

JsonNode JsonNode::operator[](const std::string& key) const {
    if (!has(key)) fail(fmt::format("\"{}\" is missing", key));
    return {source_, value_->at(key), place_.empty() ? key : place_ + "." + key};
}

std::vector<std::string> JsonNode::keys() const {
    requireObject();
    std::vector<std::string> names;
    for (const auto& item : value_->items()) names.push_back(item.key());
    return names;
}

std::vector<JsonNode> JsonNode::items(std::size_t maxCount) const {
    if (!value_->is_array()) fail(fmt::format("expected a list, found {}", value_->type_name()));
    if (value_->size() > maxCount) fail(fmt::format("has {} items; the limit is {}", value_->size(), maxCount));
    std::vector<JsonNode> nodes;
    nodes.reserve(value_->size());
    for (const Json& item : *value_) nodes.push_back({source_, item, fmt::format("{}[{}]", place_, nodes.size())});
    return nodes;
}

double JsonNode::number(double min, double max) const {
    if (!value_->is_number()) fail(fmt::format("expected a number, found {}", value_->type_name()));
    const auto value = value_->get<double>();
    if (value < min || value > max) fail(fmt::format("{} is outside {} to {}", value, min, max));
    return value;
}

std::int64_t JsonNode::integer(std::int64_t min, std::int64_t max) const {
    const double value = number(static_cast<double>(min), static_cast<double>(max));
    if (value != std::floor(value)) fail(fmt::format("expected a whole number, found {}", value));
    return value_->get<std::int64_t>();
}

std::string JsonNode::text() const {
    if (!value_->is_string()) fail(fmt::format("expected text, found {}", value_->type_name()));
    return value_->get<std::string>();
}

int JsonNode::requireFormat(const std::string& format, int newestVersion) const {
    if (!value_->is_object() || !has("format") || (*this)["format"].json() != format) {
        fail(fmt::format("is not this kind of file: \"format\" should be \"{}\"", format));
    }
    const auto found = static_cast<int>((*this)["version"].integer(1, 1'000'000));
    if (found > newestVersion) {
        fail(fmt::format("has version {}, and this Sightline reads up to {}; update Sightline", found, newestVersion));
    }
    return found;
}

Json versionedJson(const std::string& format, int version) {
    return {{"format", format}, {"version", version}};
}

std::string toText(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void writeJsonFile(const std::filesystem::path& path, const Json& json) {
    writeFileAtomically(path, toText(json, 2) + "\n");
}

}  // namespace sightline
