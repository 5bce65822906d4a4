// Every shader node. X(name) stands for a function name_node(), defined in nodes/.
#pragma once

#include "scene/shader/node_type.h"

#define SHADER_NODE_LIST(X)                                                                        \
  X(output)                                                                                        \
  X(mix_closure)                                                                                   \
  X(add_closure)                                                                                   \
  X(diffuse_bsdf)                                                                                  \
  X(glossy_bsdf)                                                                                   \
  X(glass_bsdf)                                                                                    \
  X(transparent_bsdf)                                                                              \
  X(principled_bsdf)                                                                               \
  X(emission)                                                                                      \
  X(background_shader)                                                                             \
  X(image_texture)                                                                                 \
  X(environment_texture)                                                                           \
  X(checker_texture)                                                                               \
  X(texture_coordinate)                                                                            \
  X(geometry)                                                                                      \
  X(uvmap)                                                                                         \
  X(attribute)                                                                                     \
  X(mapping)                                                                                       \
  X(value)                                                                                         \
  X(color)

namespace tandem::scene {

#define DECLARE_NODE(name) NodeType name##_node();
SHADER_NODE_LIST(DECLARE_NODE)
#undef DECLARE_NODE

} // namespace tandem::scene
