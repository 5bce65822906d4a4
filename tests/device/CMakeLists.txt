file(GLOB system_tests CONFIGURE_DEPENDS ${TANDEM_SYSTEM}/*.cpp)
tandem_unit_test(device
  ${system_tests}
  binary_cache_test.cpp
  cards_test.cpp
  device_arrays_test.cpp
  memory_plan_test.cpp
  pool_pace_test.cpp
  programs_test.cpp
  protocol_test.cpp
  specialise_test.cpp)

add_executable(write-programs write_programs.cpp)
target_link_libraries(write-programs PRIVATE tandem_device)
target_compile_options(write-programs PRIVATE -O0)
