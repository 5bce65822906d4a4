// Every shader node. X(name) stands for a function name_node(), defined in nodes/.
#pragma once

#include "scene/shader/node_type.h"
#include "scene/shader/nodes/closure/list.h"
#include "scene/shader/nodes/converter/list.h"
#include "scene/shader/nodes/image/list.h"
#include "scene/shader/nodes/lighting/list.h"
#include "scene/shader/nodes/path/list.h"
#include "scene/shader/nodes/pattern/list.h"
#include "scene/shader/nodes/surface_input/list.h"

#define SHADER_NODE_LIST(X)                                                                        \
  CLOSURE_NODE_LIST(X)                                                                             \
  CONVERTER_NODE_LIST(X)                                                                           \
  IMAGE_NODE_LIST(X)                                                                               \
  LIGHTING_NODE_LIST(X)                                                                            \
  PATH_NODE_LIST(X)                                                                                \
  PATTERN_NODE_LIST(X)                                                                             \
  SURFACE_INPUT_NODE_LIST(X)

namespace tandem::scene {

#define DECLARE_NODE(name) NodeType name##_node();
SHADER_NODE_LIST(DECLARE_NODE)
#undef DECLARE_NODE

} // namespace tandem::scene
