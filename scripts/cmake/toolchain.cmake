if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# -fPIC everywhere: modules link the libraries, and a precompiled header needs the same flags in each target.
add_compile_options(-Wall -Wextra -Werror -fPIC -fno-math-errno)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    # Our kernels keep vectors in arrays, which SVE's cannot be.
    add_compile_definitions("HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()

set(SIGHTLINE_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")
if(SIGHTLINE_SANITIZE)
    add_compile_options(-fsanitize=${SIGHTLINE_SANITIZE} -fno-sanitize-recover=all -g1 -O1 -w)
    add_link_options(-fsanitize=${SIGHTLINE_SANITIZE})
endif()

find_program(MOLD mold)
if(MOLD)
    add_link_options(-fuse-ld=mold)
endif()
add_link_options(LINKER:--as-needed)

find_program(CCACHE ccache)
if(CCACHE)
    # These let checkouts in different folders share results, precompiled headers included.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1 CCACHE_INODECACHE=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

# Modules are found by the executable's RPATH, which unlike RUNPATH also holds when a sanitizer wraps dlopen.
set(SIGHTLINE_MODULE_DIR ${CMAKE_INSTALL_LIBDIR}/sightline)
set(CMAKE_BUILD_RPATH ${PROJECT_BINARY_DIR}/modules)
set(CMAKE_INSTALL_RPATH $ORIGIN/../${SIGHTLINE_MODULE_DIR})
add_link_options(LINKER:--disable-new-dtags)
