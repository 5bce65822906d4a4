tandem_unit_test(device
  binary_cache_test.cpp
  device_arrays_test.cpp
  memory_plan_test.cpp
  programs_test.cpp
  protocol_test.cpp
  specialise_test.cpp)
