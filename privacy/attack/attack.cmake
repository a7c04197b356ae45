target_link_libraries(privacy PRIVATE opencv_ml)
sightline_add_module(sightline_sequence_attacker ${CMAKE_CURRENT_LIST_DIR}/torch Eigen3::Eigen openblas)
target_include_directories(sightline_sequence_attacker PRIVATE ${PROJECT_SOURCE_DIR})
