set(check ${TANDEM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check --tandem $<TARGET_FILE:tandem_cli>)

add_test(NAME conformance-cpu COMMAND ${check} -- --device cpu)
add_test(NAME conformance-blender
  COMMAND ${check} --suite ${PROJECT_SOURCE_DIR}/tests/blender -- --device cpu)

# PoCL builds slowly, so it gets a few scenes that between them need few programs.
foreach(kernel mega split)
  add_test(NAME conformance-pocl-${kernel}
    COMMAND ${check} core-mix-add core-image -- --device opencl --kernel ${kernel} --no-fallback)
  set_tests_properties(conformance-pocl-${kernel} PROPERTIES ENVIRONMENT
    "OCL_ICD_VENDORS=pocl.icd;POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/pocl;TANDEM_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache")
endforeach()
