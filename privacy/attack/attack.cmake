target_link_libraries(privacy PRIVATE opencv_ml)
sightline_add_module(sightline_sequence_attacker attack/torch torch Eigen3::Eigen openblas $<LINK_ONLY:core>)
