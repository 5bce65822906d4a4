// Maths and colour. See scene/shader/node_list.h.
#pragma once

#define CONVERTER_NODE_LIST(X)                                                                     \
  X(mapping)                                                                                       \
  X(value)                                                                                         \
  X(color)
