set(page ${PROJECT_SOURCE_DIR}/docs/nodes.md)

add_executable(make-node-docs make_node_docs.cpp)
target_link_libraries(make-node-docs PRIVATE tandem_scene)
add_custom_target(node-docs COMMAND make-node-docs write ${page} VERBATIM)

if(TANDEM_BUILD_TESTS)
  # Testing is not yet enabled when this folder is read.
  cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL
    add_test NAME node-docs COMMAND make-node-docs check ${PROJECT_SOURCE_DIR}/docs/nodes.md)
else()
  set_target_properties(make-node-docs PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
