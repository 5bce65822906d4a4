// Closures, and the output. See scene/shader/node_list.h.
#pragma once

#define CLOSURE_NODE_LIST(X)                                                                       \
  X(output)                                                                                        \
  X(mix_closure)                                                                                   \
  X(add_closure)                                                                                   \
  X(diffuse_bsdf)                                                                                  \
  X(glossy_bsdf)                                                                                   \
  X(glass_bsdf)                                                                                    \
  X(transparent_bsdf)                                                                              \
  X(principled_bsdf)                                                                               \
  X(emission)                                                                                      \
  X(background_shader)
