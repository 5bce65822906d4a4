add_test(NAME command-line COMMAND ${TANDEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_cli.py)
set(environment
  TANDEM_TEST_BUILD=${PROJECT_BINARY_DIR}
  PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/faults
  CMAKE=${CMAKE_COMMAND})
set_tests_properties(command-line PROPERTIES
  LABELS app TIMEOUT 600 FIXTURES_REQUIRED pocl ENVIRONMENT "${environment}")
