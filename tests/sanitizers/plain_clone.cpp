// Clang 14's thread sanitizer crashes in its wrapper of clone(), which QProcess calls. This takes the wrapper's place.

#include <cstdarg>

extern "C" int __clone(int (*child)(void*), void* stack, int flags, void* argument, ...);

extern "C" [[gnu::visibility("default")]] int clone(int (*child)(void*), void* stack, int flags, void* argument, ...) {
    va_list rest;
    va_start(rest, argument);
    int* processDescriptor = va_arg(rest, int*);
    va_end(rest);
    return __clone(child, stack, flags, argument, processDescriptor, nullptr, nullptr);
}
