find_package(GTest REQUIRED)

# Debian's numpy and OpenImageIO modules belong to the system's Python.
find_program(TANDEM_PYTHON python3 HINTS /usr/bin REQUIRED)

# A GoogleTest program, as one CTest test. It lives in bin/, from where it finds the worker.
function(tandem_unit_test name)
  add_executable(test-${name} ${ARGN})
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test-${name} PRIVATE
    tandem_render tandem_render_headers tandem_scene tandem_device TBB::tbb GTest::gmock GTest::gtest_main)
  target_compile_definitions(test-${name} PRIVATE TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")
  tandem_compile_by_folder(test-${name})
  add_dependencies(test-${name} tandem-worker tandem-imageio)
  add_test(NAME ${name} COMMAND test-${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES LABELS unit TIMEOUT 600
    ENVIRONMENT TANDEM_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
endfunction()

# A Python file that runs Tandem as a user would. See faults/harness.py for the environment.
function(tandem_script_test name label file)
  add_test(NAME ${name} COMMAND ${TANDEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set(environment TANDEM_TEST_BUILD=${PROJECT_BINARY_DIR} CMAKE=${CMAKE_COMMAND}
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/faults:${PROJECT_SOURCE_DIR}/app/python)
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 900 FIXTURES_REQUIRED pocl
    ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endfunction()

foreach(folder util kernel scene import fuzz device render app batch library interface faults conformance)
  add_subdirectory(${folder})
endforeach()
