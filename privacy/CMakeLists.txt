sightline_add_library(privacy)
target_link_libraries(privacy PUBLIC scene)
target_precompile_headers(privacy REUSE_FROM core)

sightline_add_embeddable(disturb motion disturb)
target_link_libraries(disturb PUBLIC arithmetic PRIVATE sodium)
