#pragma once

#include "core/files/json_fwd.h"
#include "privacy/defence/recording_set.h"

namespace sightline {

/// What undoes a release's pseudonyms for one recording.
struct KeyEntry {
    /// Its name in the release.
    std::string released;
    std::string pseudonym;
    std::string original;
    RecordingLabel label;
    /// Seconds into the original at which the released recording starts.
    double start = 0;
};

using ReleaseKey = std::vector<KeyEntry>;

Json toJson(const ReleaseKey& key);
ReleaseKey loadReleaseKey(const std::filesystem::path& file);

/// Beside the release's folder, as FOLDER-key.json.
std::filesystem::path usualKeyFile(const std::filesystem::path& folder);

/// A release's recordings under their true people and sessions. Throws if the key lacks one of them.
RecordingSet openWithKey(const std::filesystem::path& folder, const ReleaseKey& key, const Progress& progress = {});

}  // namespace sightline
