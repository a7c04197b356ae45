# The worlds are long lists of shapes that run once, so the compiler's time matters more than theirs.
file(GLOB shape_lists ${CMAKE_CURRENT_LIST_DIR}/*_world.cpp ${CMAKE_CURRENT_LIST_DIR}/props.cpp
    ${CMAKE_CURRENT_LIST_DIR}/people.cpp)
set_source_files_properties(${shape_lists} PROPERTIES COMPILE_OPTIONS -O1)
