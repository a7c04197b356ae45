# Highway's file compiles once for each instruction set. Its fallback must have several lanes, which Highway allows
# with GCC 12 only where that compiler's vectoriser is off.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/tile_shader.cpp PROPERTIES
    COMPILE_OPTIONS -fno-tree-vectorize COMPILE_DEFINITIONS HWY_BROKEN_EMU128=0 SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/edge_smoothing.cpp PROPERTIES
    COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
