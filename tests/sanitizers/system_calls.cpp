// These take the place of the sanitizers' own wrappers.

#include <cstdarg>

extern "C" int __clone(int (*child)(void*), void* stack, int flags, void* argument, ...);

/// Clang 14's thread sanitizer crashes in its wrapper when QProcess calls this.
extern "C" [[gnu::visibility("default")]] int clone(int (*child)(void*), void* stack, int flags, void* argument, ...) {
    va_list rest;
    va_start(rest, argument);
    int* processDescriptor = va_arg(rest, int*);
    va_end(rest);
    return __clone(child, stack, flags, argument, processDescriptor, nullptr, nullptr);
}

/// What an unloaded library still held would be reported as a leak with no name to suppress it by.
extern "C" [[gnu::visibility("default")]] int dlclose(void* /*library*/) {
    return 0;
}
