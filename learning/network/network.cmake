# Highway's file compiles once for each instruction set, so it cannot share the precompiled header.
set_source_files_properties(network/kernels.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
