sightline_add_library(privacy)
target_link_libraries(privacy PUBLIC scene)
target_precompile_headers(privacy REUSE_FROM scene)
