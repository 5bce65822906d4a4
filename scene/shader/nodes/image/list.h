// Image textures. See scene/shader/node_list.h.
#pragma once

#define IMAGE_NODE_LIST(X)                                                                         \
  X(image_texture)                                                                                 \
  X(environment_texture)
