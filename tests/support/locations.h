#pragma once

#include <filesystem>

namespace sightline::test {

std::filesystem::path sourceFolder();
std::filesystem::path executable();

/// $SIGHTLINE_DATA, or else ../shared/data beside the checkout. It may be absent.
std::filesystem::path sharedData();

/// The real recordings of "City", "Nature" or "Office", unpacked into the build folder on first use.
std::filesystem::path realRecordings(const std::string& scene);

/// The folder that holds all three.
std::filesystem::path allRealRecordings();

/// A .tar.xz below the outside data, unpacked into the build folder on first use.
std::filesystem::path unpacked(const std::filesystem::path& archive);

}  // namespace sightline::test
