tandem_unit_test(util
  cgroups_test.cpp
  escape_test.cpp
  file_finder_test.cpp
  files_test.cpp
  image_decode_test.cpp
  image_test.cpp)
target_link_libraries(test-util PRIVATE PkgConfig::web_images)
# More optimisation costs more time in the build than it saves in the run.
target_compile_options(test-util PRIVATE -O1)

add_test(NAME system-code COMMAND ${TANDEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_system_code.py)
set_tests_properties(system-code PROPERTIES LABELS "unit;quick")
