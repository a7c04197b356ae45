sightline_add_library(core)
sightline_add_embeddable(arithmetic base arithmetic)
target_link_libraries(arithmetic PUBLIC Eigen3::Eigen)
target_link_libraries(core
    PUBLIC OpenCV fmt::fmt nlohmann_json::nlohmann_json Qt6::Core Qt6::Gui TBB::tbb hwy::hwy PRIVATE ${CMAKE_DL_LIBS})
target_precompile_headers(core PRIVATE ${SIGHTLINE_COMMON_HEADERS})

find_package(MPI REQUIRED COMPONENTS C)
sightline_add_module(sightline_mpi mpi MPI::MPI_C)
target_compile_definitions(sightline_mpi PRIVATE OMPI_SKIP_MPICXX)

# TBB has a function that Qt's `emit` macro would erase, and Highway's file compiles once for each instruction set.
set_source_files_properties(process/parallel.cpp optimise/adam.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(process/version.cpp PROPERTIES
    COMPILE_DEFINITIONS SIGHTLINE_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)
if(SIGHTLINE_SANITIZE STREQUAL thread)
    set_source_files_properties(process/parallel.cpp PROPERTIES HEADER_FILE_ONLY ON)
    target_sources(core PRIVATE ${PROJECT_SOURCE_DIR}/tests/sanitizers/parallel_on_threads.cpp)
endif()
if(SIGHTLINE_SANITIZE)
    add_library(system_calls OBJECT ${PROJECT_SOURCE_DIR}/tests/sanitizers/system_calls.cpp)
    target_link_libraries(core INTERFACE $<TARGET_OBJECTS:system_calls>)
endif()
