set(environment
  TANDEM_TEST_BUILD=${PROJECT_BINARY_DIR}
  PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/faults
  CMAKE=${CMAKE_COMMAND})
foreach(name cli models)
  add_test(NAME app-${name} COMMAND ${TANDEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(app-${name} PROPERTIES
    LABELS app TIMEOUT 600 FIXTURES_REQUIRED pocl ENVIRONMENT "${environment}")
endforeach()
