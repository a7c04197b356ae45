#pragma once

#include <string>

/// Marks a function that a module offers to `moduleFunction`.
#define SIGHTLINE_MODULE_EXPORT extern "C" __attribute__((visibility("default")))

namespace sightline {

void* moduleSymbol(const std::string& module, const char* symbol);

/// A function of lib<module>.so, which is loaded on first use and stays loaded.
/// Code that needs libtorch lives in modules, because linking it would add 0.45 s to every start.
template <typename Function>
Function* moduleFunction(const std::string& module, const char* symbol) {
    return reinterpret_cast<Function*>(moduleSymbol(module, symbol));
}

}  // namespace sightline
