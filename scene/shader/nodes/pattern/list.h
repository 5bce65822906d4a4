// Procedural textures. See scene/shader/node_list.h.
#pragma once

#define PATTERN_NODE_LIST(X)                                                                       \
  X(brick_texture)                                                                                 \
  X(checker_texture)                                                                               \
  X(gabor_texture)                                                                                 \
  X(gradient_texture)                                                                              \
  X(magic_texture)                                                                                 \
  X(noise_texture)                                                                                 \
  X(voronoi_texture)                                                                               \
  X(wave_texture)                                                                                  \
  X(white_noise_texture)
