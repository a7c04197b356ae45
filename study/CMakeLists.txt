sightline_add_library(study)
find_library(ZSTD_LIBRARY zstd REQUIRED)
# For linking only: Qt Sql's compile flags would not suit the precompiled header.
target_link_libraries(study PUBLIC learning privacy INTERFACE $<LINK_ONLY:Qt6::Sql> ${ZSTD_LIBRARY})
target_precompile_headers(study REUSE_FROM core)
file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/translations/*.json)
qt_add_resources(study translations PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${translations})
# GCC vectorises the pixel loops only from -O3.
set_source_files_properties(clips/frame_codec.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
