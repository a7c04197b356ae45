sightline_add_library(widgets)
target_link_libraries(widgets PUBLIC study Qt6::Widgets Qt6::PrintSupport Qt6::Svg Qt6::3DCore Qt6::3DRender
                      QCustomPlotQt6::QCustomPlotQt6)
target_compile_definitions(widgets PUBLIC QCUSTOMPLOT_USE_LIBRARY)
# Nothing here is hot, and -O1 compiles a third faster.
target_compile_options(widgets PUBLIC -O1)
target_precompile_headers(widgets PRIVATE ${SIGHTLINE_COMMON_HEADERS} <QtWidgets>)
set_target_properties(widgets PROPERTIES AUTOMOC ON)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB files CONFIGURE_DEPENDS ${resources}/*.qss ${resources}/icons/* ${resources}/shaders/* ${resources}/examples/*
     ${resources}/lessons/*)
qt_add_resources(widgets studio PREFIX / BASE ${resources} FILES ${files})
