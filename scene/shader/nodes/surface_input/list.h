// What a surface says of itself, and bump. See scene/shader/node_list.h.
#pragma once

#define SURFACE_INPUT_NODE_LIST(X)                                                                 \
  X(texture_coordinate)                                                                            \
  X(geometry)                                                                                      \
  X(wireframe)                                                                                     \
  X(uvmap)                                                                                         \
  X(attribute)                                                                                     \
  X(vertex_color)                                                                                  \
  X(object_info)                                                                                   \
  X(hair_info)                                                                                     \
  X(point_info)                                                                                    \
  X(particle_info)                                                                                 \
  X(volume_info)                                                                                   \
  X(camera_info)                                                                                   \
  X(vector_transform)                                                                              \
  X(fresnel)                                                                                       \
  X(layer_weight)                                                                                  \
  X(bump)                                                                                          \
  X(displacement)                                                                                  \
  X(vector_displacement)                                                                           \
  X(set_normal)                                                                                    \
  X(normal_map)                                                                                    \
  X(tangent)
