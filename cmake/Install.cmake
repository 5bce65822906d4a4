# What is installed besides the programs, and the Debian package. Nothing installed knows its prefix,
# so the folder can be moved.
include(CMakePackageConfigHelpers)

install(TARGETS tandem EXPORT TandemTargets LIBRARY DESTINATION lib ARCHIVE DESTINATION lib
  RUNTIME DESTINATION bin)
install(DIRECTORY render/include/tandem DESTINATION include)
install(EXPORT TandemTargets NAMESPACE Tandem:: FILE TandemConfig.cmake DESTINATION lib/cmake/Tandem)
write_basic_package_version_file(TandemConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/TandemConfigVersion.cmake DESTINATION lib/cmake/Tandem)
configure_file(cmake/tandem.pc.in tandem.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tandem.pc DESTINATION lib/pkgconfig)

install(DIRECTORY data/ DESTINATION share/tandem)
install(FILES CHANGELOG.md CONTRIBUTING.md LICENSE README.md DESTINATION share/doc/tandem)
install(DIRECTORY docs examples DESTINATION share/doc/tandem)

if(WIN32)
  return()
endif()

# Made when it is installed, so that building never runs the program.
install(CODE "
  set(program \"$<TARGET_FILE:tandem_cli>\")
  set(page \"${PROJECT_BINARY_DIR}/tandem.1\")
  set(version ${PROJECT_VERSION})
  include(\"${PROJECT_SOURCE_DIR}/cmake/ManualPage.cmake\")")
install(FILES ${PROJECT_BINARY_DIR}/tandem.1.gz DESTINATION share/man/man1)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME tandem)
  set(CPACK_PACKAGE_CONTACT "Tandem" CACHE STRING "The maintainer of the Debian package")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Path tracer for OpenCL devices and CPUs")
  set(CPACK_PACKAGE_DESCRIPTION "A batch renderer, a viewer, and a library for C++, C and Python.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, python3-numpy")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS opencl-icd)
  include(CPack)
endif()
