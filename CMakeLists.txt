cmake_minimum_required(VERSION 3.25)
project(Tandem VERSION 0.1.0 LANGUAGES C CXX)

option(TANDEM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TANDEM_WARNINGS_AS_ERRORS "Stop at compiler warnings" OFF)
option(TANDEM_COMPILE_BY_FOLDER "Quicker from clean, but slower after a small edit" ON)
option(TANDEM_FUZZ "Add the libFuzzer program to the tests; needs clang" OFF)
set(TANDEM_SANITIZERS "" CACHE STRING "For -fsanitize=, such as address,undefined")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

add_subdirectory(kernel)
add_subdirectory(util)
add_subdirectory(scene)
add_subdirectory(device)
add_subdirectory(render)
add_subdirectory(app/cli)

install(DIRECTORY data/ DESTINATION share/tandem)
install(FILES LICENSE README.md DESTINATION share/doc/tandem)

if(TANDEM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
