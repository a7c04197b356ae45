sightline_add_library(scene)
target_link_libraries(scene
    PUBLIC Eigen3::Eigen OpenCV fmt::fmt nlohmann_json::nlohmann_json Qt6::Core Qt6::Gui TBB::tbb hwy::hwy embree
    PRIVATE assimp::assimp ${CMAKE_DL_LIBS})
target_precompile_headers(scene PRIVATE ${SIGHTLINE_COMMON_HEADERS})
set_target_properties(scene PROPERTIES AUTOMOC ON)
# TBB has a function that Qt's `emit` macro would erase.
set_source_files_properties(support/parallel.cpp visibility/solid.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(support/version.cpp PROPERTIES
    COMPILE_DEFINITIONS SIGHTLINE_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)
if(SIGHTLINE_SANITIZE STREQUAL thread)
    set_source_files_properties(support/parallel.cpp PROPERTIES HEADER_FILE_ONLY ON)
    target_sources(scene PRIVATE ${PROJECT_SOURCE_DIR}/tests/sanitizers/parallel_on_threads.cpp)
endif()
if(SIGHTLINE_SANITIZE)
    add_library(system_calls OBJECT ${PROJECT_SOURCE_DIR}/tests/sanitizers/system_calls.cpp)
    target_link_libraries(scene INTERFACE $<TARGET_OBJECTS:system_calls>)
endif()
