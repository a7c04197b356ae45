install(FILES resources/desktop/sightline.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/icons/sightline.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sightline)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sightline)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Sightline maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Train and compare AR output policies, disturb and attack VR motion recordings,\n\
compensate the picture, and run viewport-comparison user studies.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the linker does not see: Qt's plugins, software OpenGL, the font and the video encoder.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-image-formats-plugins, libqt6sql6-sqlite, libgl1-mesa-dri, libopenblas0-pthread, fonts-inter, ffmpeg")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-noto-cjk)
include(CPack)
