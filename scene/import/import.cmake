find_library(DRACO_LIBRARY draco REQUIRED)
find_library(MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
target_link_libraries(scene PRIVATE ${DRACO_LIBRARY} ${MESHOPTIMIZER_LIBRARY} ${STB_LIBRARY})
