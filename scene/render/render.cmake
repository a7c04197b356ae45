# Highway's file compiles once for each instruction set. Its fallback must have several lanes, which Highway allows
# with GCC 12 only where that compiler's vectoriser is off.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/tile_shader.cpp PROPERTIES
    COMPILE_OPTIONS -fno-tree-vectorize COMPILE_DEFINITIONS HWY_BROKEN_EMU128=0 SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/edge_smoothing.cpp ${CMAKE_CURRENT_LIST_DIR}/body_pass.cpp PROPERTIES
    COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)

# Qt's fonts need a GUI application, which commands and worker processes do not have.
find_package(PkgConfig REQUIRED)
pkg_check_modules(PANGO REQUIRED pangocairo)
# Naming the compiler's own folder would break the standard library's #include_next.
list(REMOVE_ITEM PANGO_INCLUDE_DIRS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
list(TRANSFORM PANGO_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE pango_includes)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/lettering.cpp PROPERTIES COMPILE_OPTIONS "${pango_includes}")
target_link_libraries(scene PRIVATE ${PANGO_LINK_LIBRARIES})
