#pragma once

#include "core/process/own_methods.h"
#include "core/settings/settings.h"

// This is the lowest layer that knows both policies and defences.
namespace sightline {

/// A name, and one of the three sources.
struct MethodSettings {
    std::string name;
    std::filesystem::path policy;
    std::string program;
    std::filesystem::path released;

    SettingList describe();
};

/// Throws an InputError if the name is a built-in one, or the policy or the folder cannot be read. It runs no program.
OwnMethod checkedMethod(const MethodSettings& settings);

}  // namespace sightline
