// Nodes that are not supported. See scene/shader/node_list.h.
#pragma once

#define STAND_IN_NODE_LIST(X)                                                                      \
  X(hair_bsdf)                                                                                     \
  X(principled_hair_bsdf)                                                                          \
  X(ray_portal_bsdf)                                                                               \
  X(hair_info)                                                                                     \
  X(particle_info)                                                                                 \
  X(point_info)                                                                                    \
  X(volume_info)                                                                                   \
  X(bevel)                                                                                         \
  X(raycast)                                                                                       \
  X(radial_tiling)
