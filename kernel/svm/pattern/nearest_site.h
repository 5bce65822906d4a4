// The usual Voronoi texture, kept small and quick: the nearest site in three dimensions, by
// Euclid's distance, with one octave. kernel/svm/pattern/voronoi.h has all the others.
#pragma once

#include "kernel/svm/pattern/lattice.h"

KERNEL_BEGIN

typedef struct {
  SvmVector vector;
  SvmFloat scale, randomness;
  SvmFloat distance;
  SvmVector color, position;
} SvmNearestSite;

KERNEL_FN void svm_nearest_site(Svm svm, GLOBAL const SvmNearestSite *node) {
  const float scale = svm_float(svm, node->scale);
  const float randomness = saturate(svm_float(svm, node->randomness));
  const float4 p = with_w(svm_vector(svm, node->vector) * scale, 0.0f);
  const float4 corner = floor(p);
  const uint4 cell = cell_numbers(corner);
  const float3 inside = xyz(p - corner);
  float least = FAR_AWAY;
  uint nearest = 0;
  for (uint row = 0; row < 9; row++) {
    const uint y = row % 3;
    const uint z = row / 3;
    for (uint x = 0; x < 3; x++) {
      const uint4 neighbour = make_uint4(cell.x + x - 1, cell.y + y - 1, cell.z + z - 1, 0);
      const float3 offset = make_float3((float)x, (float)y, (float)z) - 1.0f;
      const float squared =
          length_squared(offset - inside + xyz(pcg_point(3, neighbour)) * randomness);
      nearest = squared < least ? 3 * row + x : nearest;
      least = fmin(squared, least);
    }
  }
  svm_set_float(svm, node->distance, sqrt(least));
  if (svm_is_any_read(node->color) || svm_is_any_read(node->position)) {
    const float4 home = corner + block_offset(nearest, 3) - 1.0f;
    const float3 color = xyz(pcg_point(3, cell_numbers(home)));
    svm_set_vector(svm, node->color, color);
    svm_set_finite(svm, node->position,
                   (xyz(home) + color * randomness) * safe_divide(1.0f, scale));
  }
}

KERNEL_END
