#include "core/process/module.h"

#include <dlfcn.h>

#include <stdexcept>

namespace sightline {

void* moduleSymbol(const std::string& module, const char* symbol) {
    void* library = dlopen(("lib" + module + ".so").c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* address = library != nullptr ? dlsym(library, symbol) : nullptr;
    if (address == nullptr) throw std::runtime_error(std::string("Sightline is not fully installed: ") + dlerror());
    return address;
}

}  // namespace sightline
