# The installed CMake package, and the .deb.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lifelab)

install(TARGETS lifelab EXPORT lifelab INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/lifelab TYPE INCLUDE)
install(EXPORT lifelab NAMESPACE lifelab:: FILE lifelabTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(lifelabConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/lifelabConfig.cmake.in lifelabConfig.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lifelabConfig.cmake ${PROJECT_BINARY_DIR}/lifelabConfigVersion.cmake
        DESTINATION ${package_folder})
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT programs)
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT programs)
install(DIRECTORY docs TYPE DOC COMPONENT programs)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The lifelab developers")
set(CPACK_PACKAGE_DESCRIPTION "The lifelab command, and the C++ library behind it.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only programs that link the library need these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libfmt-dev, zlib1g-dev, libpng-dev, libjpeg-dev, libgif-dev, libmd-dev, libutf8proc-dev, libcadical-dev")
include(CPack)
