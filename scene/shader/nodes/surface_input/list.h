// What a surface says of itself, and bump. See scene/shader/node_list.h.
#pragma once

#define SURFACE_INPUT_NODE_LIST(X)                                                                 \
  X(texture_coordinate)                                                                            \
  X(geometry)                                                                                      \
  X(uvmap)                                                                                         \
  X(attribute)
