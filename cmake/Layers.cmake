# The source root is never an include folder. Each layer gets one that holds only a link to itself,
# so "scene/model/mesh.h" resolves only in targets that depend on the scene layer, and a dependency
# that points the wrong way fails to compile.
function(tandem_layer_headers layer)
  set(folder ${PROJECT_BINARY_DIR}/layers/${layer})
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${layer} ${folder}/${layer} SYMBOLIC)
  add_library(tandem_${layer}_headers INTERFACE)
  target_include_directories(tandem_${layer}_headers INTERFACE ${folder})
endfunction()
