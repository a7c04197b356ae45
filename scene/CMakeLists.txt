sightline_add_library(scene)
target_link_libraries(scene PUBLIC core embree PRIVATE assimp::assimp)
target_precompile_headers(scene REUSE_FROM core)
set_target_properties(scene PROPERTIES AUTOMOC ON)
# TBB has a function that Qt's `emit` macro would erase.
set_source_files_properties(visibility/solid.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
