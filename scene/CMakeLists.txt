tandem_layer_headers(scene)

add_library(tandem_scene STATIC
  model/matrix.cpp
  model/validate.cpp
  shader/graph.cpp
  shader/node_types.cpp
  shader/nodes/checker.cpp
  shader/nodes/coordinates.cpp
  shader/nodes/image.cpp
  shader/nodes/mapping.cpp
  shader/nodes/mixing.cpp
  shader/nodes/principled.cpp
  shader/nodes/simple_closures.cpp
  shader/nodes/values.cpp
  import/cycles_graph.cpp
  import/cycles_mesh.cpp
  import/cycles_settings.cpp
  import/cycles_xml.cpp
  import/xml_element.cpp
  compile/bvh.cpp
  compile/bvh_builder.cpp
  compile/compile.cpp
  compile/distribution.cpp
  compile/geometry.cpp
  compile/lamps.cpp
  compile/lights.cpp
  compile/shaders.cpp
  compile/svm_assembler.cpp
  compile/svm_builder.cpp
  compile/svm_graph.cpp
  compile/textures.cpp)
target_link_libraries(tandem_scene
  PUBLIC tandem_scene_headers tandem_kernel tandem_util
  PRIVATE embree TBB::tbb pugixml::pugixml)
