add_library(fault-rules STATIC driver/misbehave.cpp driver/rules.cpp driver/${TANDEM_SYSTEM}.cpp)
target_link_libraries(fault-rules PUBLIC Threads::Threads)

add_library(fault-layer MODULE driver/calls.cpp driver/claims.cpp driver/layer.cpp)
target_include_directories(fault-layer SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(fault-layer PRIVATE fault-rules tandem_kernel_headers)

add_library(broken-icd MODULE driver/broken_icd.cpp)
target_link_libraries(broken-icd PRIVATE fault-rules)

add_library(faulty-denoiser MODULE driver/faulty_denoiser.cpp)
target_link_libraries(faulty-denoiser PRIVATE fault-rules)
set_target_properties(fault-layer broken-icd faulty-denoiser PROPERTIES PREFIX "")

if(WIN32)
  foreach(module fault-layer broken-icd)
    target_link_options(${module} PRIVATE LINKER:--export-all-symbols LINKER:--exclude-libs,ALL)
  endforeach()
  # tests/windows has the scripts.
  return()
endif()

add_executable(embedding-host host.cpp)
target_link_libraries(embedding-host PRIVATE Tandem::tandem)

# A script as one CTest test. See harness.py for the environment.
function(tandem_fault_test name file)
  add_test(NAME ${name} COMMAND ${TANDEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS faults TIMEOUT 1200
    ENVIRONMENT "TANDEM_TEST_BUILD=${PROJECT_BINARY_DIR}")
endfunction()

tandem_fault_test(faults-warm-up warm_up.py)
set_tests_properties(faults-warm-up PROPERTIES FIXTURES_SETUP pocl)
foreach(subject matrix reports output ladder cache devices doctor host standby denoiser)
  tandem_fault_test(faults-${subject} test_${subject}.py)
  set_tests_properties(faults-${subject} PROPERTIES FIXTURES_REQUIRED pocl)
endforeach()
tandem_fault_test(faults-random random_faults.py --count 6 --jobs 3)
set_tests_properties(faults-random PROPERTIES FIXTURES_REQUIRED pocl)
