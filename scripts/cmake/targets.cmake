set(SIGHTLINE_COMMON_HEADERS
    <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional>
    <span> <string> <variant> <vector> <Eigen/Geometry> <fmt/format.h> <nlohmann/json.hpp> <opencv2/core.hpp>)

# Every source and header below the current folder.
function(sightline_glob variable)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.h)
    list(FILTER files EXCLUDE REGEX "^main\\.cpp$")
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

# Most compile time goes to Eigen's, Qt's and JSON's templates, so a folder's files compile as one, except those with
# options of their own. CMake's unity mode would write absolute paths, which the compiler cache cannot share.
function(sightline_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "^[^/].*/.*\\.cpp$")
    file(RELATIVE_PATH top ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    foreach(source IN LISTS sources)
        get_source_file_property(options ${source} COMPILE_OPTIONS)
        get_source_file_property(alone ${source} SKIP_PRECOMPILE_HEADERS)
        if(options)
            # GCC 14 refuses a header that was precompiled at another level of optimisation.
            set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
        elseif(NOT alone)
            cmake_path(GET source PARENT_PATH folder)
            list(APPEND folders ${folder})
            string(APPEND includes_${folder} "#include \"${top}/${source}\"\n")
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
    set(current_library ${name})
    sightline_glob(sources)
    add_library(${name} STATIC ${sources})
    cmake_language(DEFER CALL sightline_compile_by_folder ${name})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
    file(GLOB topic_rules CONFIGURE_DEPENDS */*.cmake)
    foreach(rules IN LISTS topic_rules)
        include(${rules})
    endforeach()
endmacro()

# Moves the sources below the given folders out of the current folder's library, into `variable`.
function(sightline_take_sources variable)
    list(JOIN ARGN "|" folders)
    get_target_property(taken ${current_library} SOURCES)
    set(left ${taken})
    list(FILTER taken INCLUDE REGEX "^(${folders})/")
    list(FILTER left EXCLUDE REGEX "^(${folders})/")
    set_property(TARGET ${current_library} PROPERTY SOURCES ${left})
    set(${variable} ${taken} PARENT_SCOPE)
endfunction()

# Some sub-folders as a library of their own, which other programs can embed without Qt, OpenCV or Embree.
function(sightline_add_embeddable name)
    sightline_take_sources(sources ${ARGN})
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
    sightline_compile_by_folder(${name})
    target_link_libraries(${current_library} PUBLIC ${name})
endfunction()

add_custom_target(modules)

# The sources in `folder` as lib<name>.so, linked to the other arguments and loaded through core/process/module.h.
function(sightline_add_module name folder)
    sightline_take_sources(sources ${folder})
    add_library(${name} MODULE ${sources})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/modules)
    add_dependencies(modules ${name})
    install(TARGETS ${name} DESTINATION ${SIGHTLINE_MODULE_DIR})
endfunction()
