file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${support_sources})
target_link_libraries(test_support PUBLIC scene Qt6::Test Qt6::Widgets)
target_compile_options(test_support PUBLIC -O1)
target_precompile_headers(test_support PRIVATE ${SIGHTLINE_COMMON_HEADERS} <QtWidgets> <QTest> <QSignalSpy>)
set_source_files_properties(support/locations.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# One executable per library.
set(libraries core scene learning privacy study widgets app)
foreach(library IN LISTS libraries)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${library}/*.cpp ${library}/*.h)
    add_executable(tests_${library} ${sources})
    target_link_libraries(tests_${library} PRIVATE test_support ${library})
    target_precompile_headers(tests_${library} REUSE_FROM test_support)
    # Without this dependency, moc does not look at a newly added test.
    set_target_properties(tests_${library} PROPERTIES AUTOMOC ON AUTOGEN_TARGET_DEPENDS "${sources}")
    add_dependencies(tests_${library} modules)
endforeach()
add_dependencies(tests_app sightline)
set(python_disabled OFF)
if(SIGHTLINE_SANITIZE)
    set(python_disabled ON)
endif()
configure_file(list_tests.cmake list_tests.cmake @ONLY)
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/list_tests.cmake)

# It links only if the disturber needs nothing else.
add_executable(embedded_disturber embedding/embedded_disturber.cpp)
target_link_libraries(embedded_disturber PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,disturb>)
add_test(NAME privacy/embedded_disturber COMMAND embedded_disturber)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(benchmarks ${sources} support/locations.cpp support/dense_rays.cpp)
target_link_libraries(benchmarks PRIVATE app Qt6::Test)
target_precompile_headers(benchmarks REUSE_FROM test_support)
add_dependencies(benchmarks sightline)

if(SIGHTLINE_SANITIZE MATCHES fuzzer)
    add_executable(fuzz_readers fuzz/fuzz_readers.cpp)
    target_link_libraries(fuzz_readers PRIVATE study -fsanitize=fuzzer)
    add_dependencies(fuzz_readers modules)
endif()
