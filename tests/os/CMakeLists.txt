# tests/windows/run runs the same under Wine.
tandem_unit_test(os file_test.cpp paths_test.cpp process_test.cpp)
if(WIN32)
  target_sources(test-os PRIVATE windows_test.cpp)
  add_library(os-test-library MODULE windows_library.cpp)
  set_target_properties(os-test-library PROPERTIES PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:test-os>)
  add_dependencies(test-os os-test-library)
endif()
add_executable(os-test-child child.cpp)
target_link_libraries(os-test-child PRIVATE tandem_util)
add_dependencies(test-os os-test-child)
tandem_quick_tests(os)
