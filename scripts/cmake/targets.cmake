set(SIGHTLINE_COMMON_HEADERS
    <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional>
    <span> <string> <variant> <vector> <Eigen/Geometry> <fmt/format.h> <nlohmann/json.hpp> <opencv2/core.hpp>)

# Every source and header below the current folder, except those of modules.
function(sightline_glob variable)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.h)
    list(FILTER files EXCLUDE REGEX "(^|/)(torch/.*|main\\.cpp)$")
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

# Most compile time goes to Eigen's, Qt's and JSON's templates, so a folder's files compile as one, except those with
# options of their own. CMake's unity mode would write absolute paths, which the compiler cache cannot share.
function(sightline_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "^[^/].*/.*\\.cpp$")
    foreach(source IN LISTS sources)
        get_source_file_property(options ${source} COMPILE_OPTIONS)
        get_source_file_property(alone ${source} SKIP_PRECOMPILE_HEADERS)
        if(NOT options AND NOT alone)
            cmake_path(GET source PARENT_PATH folder)
            list(APPEND folders ${folder})
            string(APPEND includes_${folder} "#include \"${target}/${source}\"\n")
            set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
        endif()
    endforeach()
    list(REMOVE_DUPLICATES folders)
    foreach(folder IN LISTS folders)
        file(CONFIGURE OUTPUT ${folder}.cpp CONTENT "${includes_${folder}}")
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${folder}.cpp)
    endforeach()
endfunction()

# The current folder as a static library. A topic's own build rules go in <topic>/*.cmake.
macro(sightline_add_library name)
    sightline_glob(sources)
    add_library(${name} STATIC ${sources})
    cmake_language(DEFER CALL sightline_compile_by_folder ${name})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
    file(GLOB topic_rules CONFIGURE_DEPENDS */*.cmake)
    foreach(rules IN LISTS topic_rules)
        include(${rules})
    endforeach()
endmacro()

add_custom_target(modules)

# The sources in `folder` as lib<name>.so, loaded on demand through scene/support/module.h.
function(sightline_add_module name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(${name} MODULE ${sources})
    target_link_libraries(${name} PRIVATE torch ${ARGN})
    set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/modules)
    add_dependencies(modules ${name})
    install(TARGETS ${name} DESTINATION ${SIGHTLINE_MODULE_DIR})
endfunction()
