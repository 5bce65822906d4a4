set(environment
  TANDEM_TEST_BUILD=${PROJECT_BINARY_DIR}
  PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/faults)
foreach(name passes stopping denoising colour sequences checkpoints parts)
  add_test(NAME batch-${name} COMMAND ${TANDEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(batch-${name} PROPERTIES
    LABELS batch TIMEOUT 900 FIXTURES_REQUIRED pocl ENVIRONMENT "${environment}"
    SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endforeach()
