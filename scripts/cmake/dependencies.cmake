find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets PrintSupport Svg Sql Test 3DCore 3DRender)
find_package(QCustomPlotQt6 REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(embree REQUIRED)
find_package(assimp REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(hwy REQUIRED)

# Qt Test would put the checkout's path on every command line, which defeats the compiler cache.
set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)
# Qt Test's headers look for this module's macro, so a target that had it could not share their precompiled form.
set_property(TARGET Qt6::Network PROPERTY INTERFACE_COMPILE_DEFINITIONS)

# Debian's single-module OpenCV packages have no CMake config.
find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
add_library(OpenCV INTERFACE)
target_include_directories(OpenCV SYSTEM INTERFACE ${OPENCV_INCLUDE_DIR})
target_link_libraries(OpenCV INTERFACE opencv_imgproc opencv_core)

# Under pip this would find PyTorch's, and the package loads neither.
if(NOT SKBUILD)
    find_package(Torch REQUIRED)
endif()
