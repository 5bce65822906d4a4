tandem_unit_test(scene
  ../support/scenes.cpp
  cycles_xml_test.cpp
  geometry_test.cpp
  shader_test.cpp
  texture_test.cpp)
# More optimisation costs more time in the build than it saves in the run.
target_compile_options(test-scene PRIVATE -O1)
