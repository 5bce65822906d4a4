file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tandem_unit_test(scene ../support/scenes.cpp ${sources})
# More optimisation costs more time in the build than it saves in the run.
target_compile_options(test-scene PRIVATE -O1)
