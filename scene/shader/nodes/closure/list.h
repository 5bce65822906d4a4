// Closures, and the output. See scene/shader/node_list.h.
#pragma once

#define CLOSURE_NODE_LIST(X)                                                                       \
  X(output)                                                                                        \
  X(aov_output)                                                                                    \
  X(mix_closure)                                                                                   \
  X(add_closure)                                                                                   \
  X(diffuse_bsdf)                                                                                  \
  X(glossy_bsdf)                                                                                   \
  X(glass_bsdf)                                                                                    \
  X(transparent_bsdf)                                                                              \
  X(principled_bsdf)                                                                               \
  X(emission)                                                                                      \
  X(background_shader)                                                                             \
  X(ray_portal_bsdf)                                                                               \
  X(holdout)                                                                                       \
  X(translucent_bsdf)                                                                              \
  X(toon_bsdf)                                                                                     \
  X(sheen_bsdf)                                                                                    \
  X(subsurface_scattering)                                                                         \
  X(metallic_bsdf)                                                                                 \
  X(refraction_bsdf)                                                                               \
  X(hair_bsdf)                                                                                     \
  X(principled_hair_bsdf)                                                                          \
  X(absorption_volume)                                                                             \
  X(scatter_volume)                                                                                \
  X(volume_coefficients)                                                                           \
  X(principled_volume)
