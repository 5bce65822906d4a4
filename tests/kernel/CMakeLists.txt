file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tandem_unit_test(kernel OPTIMISED ../support/scenes.cpp ${sources})
