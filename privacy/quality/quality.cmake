set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/quality.cpp PROPERTIES
    COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)

# Debian 12 has no libvmaf. One installed elsewhere is found through CMAKE_PREFIX_PATH.
find_path(VMAF_INCLUDE_DIR libvmaf/libvmaf.h)
find_library(VMAF_LIBRARY vmaf)
if(VMAF_INCLUDE_DIR AND VMAF_LIBRARY)
    set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/vmaf.cpp PROPERTIES
        COMPILE_DEFINITIONS SIGHTLINE_HAS_VMAF INCLUDE_DIRECTORIES ${VMAF_INCLUDE_DIR} SKIP_PRECOMPILE_HEADERS ON)
    target_link_libraries(privacy PRIVATE ${VMAF_LIBRARY})
else()
    message(STATUS "libvmaf was not found, so VMAF will be shown as unavailable")
endif()
