#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace sightline {

/// Each person's height in metres, from a table with a column for the person (id, user or person) and one for the
/// height. A height is in metres or centimetres, and a band such as 1.71-1.75 counts as its middle.
std::map<std::string, double> readHeights(const std::filesystem::path& file);

}  // namespace sightline
