sightline_add_module(sightline_onnx_reader onnx_reader -lonnx_proto -lprotobuf Eigen3::Eigen)
target_compile_definitions(sightline_onnx_reader PRIVATE ONNX_ML=1 ONNX_NAMESPACE=onnx)
