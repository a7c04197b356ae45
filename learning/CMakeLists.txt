sightline_add_library(learning)
target_link_libraries(learning PUBLIC scene)
target_precompile_headers(learning REUSE_FROM scene)
qt_add_resources(learning policies PREFIX /policies BASE ../resources/policies FILES ../resources/policies/shipped.json)

sightline_add_module(sightline_learning_torch torch openblas)

# MPI and ONNX are loaded on demand as libtorch is, but do not need it.
function(learning_add_light_module folder)
    sightline_add_module(sightline_learning_${folder} ${folder})
    set_property(TARGET sightline_learning_${folder} PROPERTY LINK_LIBRARIES ${ARGN})
    get_target_property(library_sources learning SOURCES)
    list(FILTER library_sources EXCLUDE REGEX "^${folder}/")
    set_property(TARGET learning PROPERTY SOURCES ${library_sources})
endfunction()

find_package(MPI REQUIRED COMPONENTS C)
learning_add_light_module(mpi MPI::MPI_C)
target_compile_definitions(sightline_learning_mpi PRIVATE OMPI_SKIP_MPICXX)

learning_add_light_module(onnx -lonnx -lonnx_proto -lprotobuf)
target_compile_definitions(sightline_learning_onnx PRIVATE ONNX_ML=1 ONNX_NAMESPACE=onnx)

foreach(module torch mpi onnx)
    target_include_directories(sightline_learning_${module} PRIVATE ${PROJECT_SOURCE_DIR})
endforeach()
