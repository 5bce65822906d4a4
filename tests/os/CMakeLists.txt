# tests/windows/run runs the same under Wine.
tandem_unit_test(os file_test.cpp process_test.cpp)
add_executable(os-test-child child.cpp)
target_link_libraries(os-test-child PRIVATE tandem_util)
add_dependencies(test-os os-test-child)
tandem_quick_tests(os)
