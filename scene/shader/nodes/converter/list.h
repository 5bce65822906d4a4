// Maths and colour. See scene/shader/node_list.h.
#pragma once

#define CONVERTER_NODE_LIST(X)                                                                     \
  X(value)                                                                                         \
  X(color)                                                                                         \
  X(math)                                                                                          \
  X(boolean_math)                                                                                  \
  X(integer_math)                                                                                  \
  X(clamp)                                                                                         \
  X(map_range)                                                                                     \
  X(vector_map_range)                                                                              \
  X(vector_math)                                                                                   \
  X(vector_rotate)                                                                                 \
  X(mapping)                                                                                       \
  X(normal)                                                                                        \
  X(combine_xyz)                                                                                   \
  X(separate_xyz)                                                                                  \
  X(vector_component)                                                                              \
  X(radial_tiling)                                                                                 \
  X(mix)                                                                                           \
  X(mix_color)                                                                                     \
  X(mix_float)                                                                                     \
  X(mix_vector)                                                                                    \
  X(mix_vector_non_uniform)                                                                        \
  X(mix_closure_weight)                                                                            \
  X(invert)                                                                                        \
  X(gamma)                                                                                         \
  X(brightness_contrast)                                                                           \
  X(hsv)                                                                                           \
  X(combine_color)                                                                                 \
  X(separate_color)                                                                                \
  X(rgb_to_bw)                                                                                     \
  X(rgb_ramp)                                                                                      \
  X(rgb_curves)                                                                                    \
  X(vector_curves)                                                                                 \
  X(float_curve)                                                                                   \
  X(blackbody)                                                                                     \
  X(wavelength)
