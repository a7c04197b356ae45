cmake_minimum_required(VERSION 3.25)
project(Sightline VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A studio for experiments on the safety of AR and the privacy of VR")

include(GNUInstallDirs)
include(scripts/cmake/toolchain.cmake)
include(scripts/cmake/dependencies.cmake)
include(scripts/cmake/targets.cmake)

add_subdirectory(core)
add_subdirectory(scene)
add_subdirectory(learning)
add_subdirectory(privacy)
add_subdirectory(app/python)
# `pip install .` needs no more.
if(SKBUILD)
    return()
endif()
add_subdirectory(study)
add_subdirectory(widgets)
add_subdirectory(app)

option(BUILD_TESTING "Build the tests and benchmarks" ON)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()

include(scripts/cmake/packaging.cmake)
