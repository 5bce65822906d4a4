tandem_unit_test(kernel
  ../support/scenes.cpp
  chi_square.cpp
  closure_test.cpp
  integrator_test.cpp
  light_test.cpp
  sampling_test.cpp
  tracing_test.cpp)
# More optimisation costs more time in the build than it saves in the run.
target_compile_options(test-kernel PRIVATE -O1)
