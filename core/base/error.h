#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace sightline {

/// A fault in what the user gave us. Commands exit 2 with its message, and the studio shows it.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& message) : std::runtime_error(message) {}
    InputError(const std::filesystem::path& file, const std::string& cause)
        : std::runtime_error(file.string() + ": " + cause) {}
    /// `place` reads like "line 12, column Headp_x".
    InputError(const std::filesystem::path& file, const std::string& place, const std::string& cause)
        : InputError(file, place + ": " + cause) {}
};

}  // namespace sightline
