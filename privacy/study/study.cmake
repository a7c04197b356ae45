find_library(ZSTD_LIBRARY zstd REQUIRED)
# For linking only: Qt Sql's compile flags would reach every file of the library.
target_link_libraries(privacy INTERFACE $<LINK_ONLY:Qt6::Sql> ${ZSTD_LIBRARY})
# GCC vectorises the pixel loops only from -O3.
set_source_files_properties(study/clips/frame_codec.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
