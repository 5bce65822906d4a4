# The system layer and its tests alone, which need few libraries. See `run`.
cmake_minimum_required(VERSION 3.25)
project(SystemLayer CXX)
find_package(GTest REQUIRED)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror)
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN FMT_HEADER_ONLY)
include_directories(${root} ${root}/tests)
include_directories(SYSTEM ${CMAKE_FIND_ROOT_PATH}/include)

file(GLOB sources CONFIGURE_DEPENDS ${root}/util/os/windows/*.cpp)
add_library(layer STATIC ${sources} ${root}/util/files.cpp ${root}/util/file_stamp.cpp)
target_link_libraries(layer PUBLIC winmm)

add_executable(os-test-child ../os/child.cpp)
target_link_libraries(os-test-child PRIVATE layer)
file(GLOB tests CONFIGURE_DEPENDS ../os/*_test.cpp)
add_executable(test-os ${tests})
target_link_libraries(test-os PRIVATE layer GTest::gmock_main)
