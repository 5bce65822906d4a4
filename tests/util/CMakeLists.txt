file(GLOB system_tests CONFIGURE_DEPENDS ${TANDEM_SYSTEM}/*.cpp)
tandem_unit_test(util
  ${system_tests}
  escape_test.cpp
  file_finder_test.cpp
  files_test.cpp
  image_decode_test.cpp
  image_test.cpp
  ktx2_test.cpp)
target_link_libraries(test-util PRIVATE PkgConfig::web_images PkgConfig::zlib PkgConfig::zstd)

add_test(NAME system-code COMMAND ${TANDEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_system_code.py)

if(TANDEM_SANITIZERS MATCHES undefined)
  # The sanitizer opens a pipe to look at an object, and this test leaves it no descriptor.
  set_property(TEST util APPEND PROPERTY ENVIRONMENT GTEST_FILTER=-FileFinder.ALackOfDescriptors*)
endif()
tandem_quick_tests(util system-code)
