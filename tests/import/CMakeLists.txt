file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(NOT TARGET tandem-assimp)
  list(FILTER sources EXCLUDE REGEX /import/assimp/)
endif()
tandem_unit_test(import ../support/scenes.cpp ${sources})
target_link_libraries(test-import PRIVATE
  nlohmann_json::nlohmann_json Draco::draco meshoptimizer::meshoptimizer
  PkgConfig::web_images PkgConfig::zlib)
if(TARGET tandem-assimp)
  add_dependencies(test-import tandem-assimp)
endif()

add_test(NAME format-manual COMMAND ${TANDEM_PYTHON} -B
  ${CMAKE_CURRENT_SOURCE_DIR}/archive/test_manual.py $<TARGET_FILE:tandem_cli>)
tandem_quick_tests(import format-manual)
