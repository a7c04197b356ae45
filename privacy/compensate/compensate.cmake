# These loops are written for the vectoriser, which GCC 12 runs in full only at -O3. Highway's files compile once for
# each instruction set, so they cannot share the precompiled header either.
file(GLOB pixel_loops ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
list(FILTER pixel_loops EXCLUDE REGEX "(view_case|other_eye|pixel_warp|compensator)\\.cpp$")
set_source_files_properties(${pixel_loops} PROPERTIES
    COMPILE_OPTIONS "-O3;-fno-trapping-math" SKIP_PRECOMPILE_HEADERS ON)
