# GCC 12 vectorises the ray grid's loops only at -O3.
set_source_files_properties(visibility/outline.cpp visibility/occlusion.cpp visibility/user_picture.cpp
                            PROPERTIES COMPILE_OPTIONS -O3)
