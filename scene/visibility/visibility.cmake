# Eigen's small products are inlined in these loops only at -O3.
set_source_files_properties(visibility/eye_view.cpp visibility/light.cpp visibility/occlusion.cpp visibility/outline.cpp
                            PROPERTIES COMPILE_OPTIONS -O3)
