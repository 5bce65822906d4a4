// The sky, and light profiles. See scene/shader/node_list.h.
#pragma once

#define LIGHTING_NODE_LIST(X)                                                                      \
  X(sky_texture)                                                                                   \
  X(ies_light)
