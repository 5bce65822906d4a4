file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tandem_unit_test(scene OPTIMISED ../support/scenes.cpp ${sources})
