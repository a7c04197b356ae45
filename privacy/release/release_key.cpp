#include "privacy/release/release_key.h"

#include "core/files/json.h"

namespace sightline {
namespace {

constexpr const char* keyFormat = "sightline-release-key";

}  // namespace

Json toJson(const ReleaseKey& key) {
    Json json = versionedJson(keyFormat, 1);
    json["recordings"] = Json::array();
    for (const KeyEntry& entry : key) {
        json["recordings"].push_back({{"released", entry.released},
                                      {"pseudonym", entry.pseudonym},
                                      {"original", entry.original},
                                      {"person", entry.label.person},
                                      {"session", entry.label.scene},
                                      {"start_s", entry.start}});
    }
    return json;
}

ReleaseKey loadReleaseKey(const std::filesystem::path& file) {
    const JsonNode root = JsonNode::read(file, 256 * megabyte);
    root.requireFormat(keyFormat, 1);
    ReleaseKey key;
    for (const JsonNode& node : root["recordings"].items(1'000'000)) {
        key.push_back({node["released"].text(),
                       node["pseudonym"].text(),
                       node["original"].text(),
                       {node["person"].text(), node["session"].text()},
                       node["start_s"].number()});
    }
    return key;
}

std::filesystem::path usualKeyFile(const std::filesystem::path& folder) {
    return std::filesystem::absolute(folder / "").lexically_normal().parent_path() += "-key.json";
}

RecordingSet openWithKey(const std::filesystem::path& folder, const ReleaseKey& key, const Progress& progress) {
    std::map<std::string, RecordingLabel> labels;
    for (const KeyEntry& entry : key) labels[entry.released] = entry.label;
    RecordingSet set = recordingSetOf(RecordingFolder(folder, {}, progress));
    // Its event logs and its table of people are no surprise.
    set.notes.clear();
    for (RecordingSource& source : set.sources) {
        const auto label = labels.find(source.name);
        if (label == labels.end())
            throw InputError(folder / source.files[0], "is not in the key. Is it another release's?");
        source.label = label->second;
    }
    return set;
}

}  // namespace sightline
