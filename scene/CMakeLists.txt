tandem_layer_headers(scene)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  model/*.cpp shader/*.cpp import/*.cpp archive/*.cpp stage/*.cpp authored/*.cpp evaluate/*.cpp
  compile/*.cpp)
list(FILTER sources EXCLUDE REGEX "/import/(assimp|vdb)/helper/")
add_library(tandem_scene STATIC ${sources})
target_link_libraries(tandem_scene
  PUBLIC tandem_scene_headers tandem_kernel tandem_util
  PRIVATE embree TBB::tbb pugixml::pugixml OpenSubdiv::osdCPU nlohmann_json::nlohmann_json
    Draco::draco meshoptimizer::meshoptimizer PkgConfig::xxhash PkgConfig::zlib)
tandem_compile_by_folder(tandem_scene)
tandem_hot_code(tandem_scene compile/bvh compile/daylight compile/displacement compile/grids compile/lights
  compile/textures compile/volumes compile/shaders/svm_runner.cpp model/matrix.cpp shader/nodes/lighting stage)

if(assimp_FOUND)
  add_subdirectory(import/assimp/helper)
endif()
if(TARGET OpenVDB::openvdb)
  add_subdirectory(import/vdb/helper)
endif()
add_subdirectory(tools)
