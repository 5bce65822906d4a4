// Nodes that depend on the path. See scene/shader/node_list.h.
#pragma once

#define PATH_NODE_LIST(X)                                                                          \
  X(light_path)                                                                                    \
  X(light_falloff)                                                                                 \
  X(ambient_occlusion)                                                                             \
  X(bevel)                                                                                         \
  X(raycast)
