sightline_add_library(learning)
target_link_libraries(learning PUBLIC scene)
target_precompile_headers(learning REUSE_FROM core)
qt_add_resources(learning policies PREFIX /policies BASE ../resources/policies
    FILES ../resources/policies/shipped.json ../resources/policies/shipped-wary.json)

sightline_add_module(sightline_learning_torch torch torch openblas)

sightline_add_module(sightline_learning_onnx onnx -lonnx -lonnx_proto -lprotobuf)
target_compile_definitions(sightline_learning_onnx PRIVATE ONNX_ML=1 ONNX_NAMESPACE=onnx)
