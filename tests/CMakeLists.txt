find_package(GTest REQUIRED)

# Debian's numpy and OpenImageIO modules belong to the system's Python.
find_program(TANDEM_PYTHON python3 HINTS /usr/bin REQUIRED)

# Optimising a test costs more time in the build than it saves in the run, unless it holds kernel code.
foreach(level O0 O1)
  tandem_precompiled_header(tandem_test_headers_${level} <gmock/gmock.h>)
  target_link_libraries(tandem_test_headers_${level} PRIVATE GTest::gmock)
  target_compile_options(tandem_test_headers_${level} PRIVATE -${level})
endforeach()
function(tandem_optimise_test target level)
  target_compile_options(${target} PRIVATE -${level})
  tandem_use_precompiled(tandem_test_headers_${level} ${target})
endfunction()

# tandem_unit_test(NAME [OPTIMISED] SOURCE...): a GoogleTest program, as one CTest test. It lives in
# bin/, from where it finds the worker.
function(tandem_unit_test name)
  cmake_parse_arguments(test OPTIMISED "" "" ${ARGN})
  add_executable(test-${name} ${test_UNPARSED_ARGUMENTS})
  if(test_OPTIMISED)
    tandem_optimise_test(test-${name} O1)
  else()
    tandem_optimise_test(test-${name} O0)
  endif()
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test-${name} PRIVATE
    tandem_render tandem_render_headers tandem_scene tandem_device TBB::tbb GTest::gmock GTest::gtest_main)
  target_compile_definitions(test-${name} PRIVATE TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")
  tandem_compile_by_folder(test-${name})
  add_dependencies(test-${name} tandem-worker tandem-imageio)
  add_test(NAME ${name} COMMAND test-${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES LABELS unit TIMEOUT 1800
    ENVIRONMENT TANDEM_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
endfunction()

# Quick tests need no OpenCL, and together take under a minute, also without optimisation.
function(tandem_quick_tests)
  set_property(TEST ${ARGN} APPEND PROPERTY LABELS quick)
  set_property(TEST ${ARGN} PROPERTY FIXTURES_REQUIRED "")
endfunction()

# A Python file that runs Tandem as a user would. See faults/harness.py for the environment.
function(tandem_script_test name label file)
  add_test(NAME ${name} COMMAND ${TANDEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set(environment TANDEM_TEST_BUILD=${PROJECT_BINARY_DIR} CMAKE=${CMAKE_COMMAND}
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/faults:${PROJECT_SOURCE_DIR}/app/python)
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 900 FIXTURES_REQUIRED pocl
    ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endfunction()

# `./run test` builds needs-NAME for each test that it runs: the test's own program if it is a unit
# test, and otherwise all programs.
add_custom_target(programs)
add_dependencies(programs tandem_cli)
add_custom_target(unit-tests)
add_custom_target(needs-node-docs)
add_dependencies(needs-node-docs make-node-docs)
# Building this only lets CMake renew the list of tests.
add_custom_target(current-tests)

foreach(folder util os kernel scene import fuzz device render app batch library interface faults conformance)
  add_subdirectory(${folder})
  get_directory_property(helpers DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(FILTER helpers EXCLUDE REGEX "^test-|fuzz")
  if(helpers)
    add_dependencies(programs ${helpers})
  endif()
  get_directory_property(names DIRECTORY ${folder} TESTS)
  foreach(name ${names})
    add_custom_target(needs-${name})
    if(TARGET test-${name})
      add_dependencies(needs-${name} test-${name})
      add_dependencies(unit-tests test-${name})
    else()
      add_dependencies(needs-${name} programs)
    endif()
  endforeach()
endforeach()
