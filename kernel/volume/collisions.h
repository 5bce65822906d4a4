// The random places at which a ray looks at textured volumes.
#pragma once

#include "kernel/volume/medium.h"

KERNEL_BEGIN

// What is left of a stretch after this many collisions and cells is taken for clear.
#define MAX_COLLISIONS 4096

typedef struct {
  float distance;
  float rate;     // Of collisions there,
  float cell_end; // and up to here.
  uint steps;
} Collisions;

// Along one axis of a grid: the cell that the ray is in. Brings `end` in to where it leaves it.
// Comparing distances rather than positions means that rounding cannot hold a ray in a cell.
KERNEL_FN uint grid_cell(const SceneView *scene, uint planes, uint size, float origin,
                         float inverse, float distance, float *end) {
  uint cell = 0;
  for (uint step = size / 2; step > 0; step /= 2) {
    const float crossing = (FETCH(scene, tables, planes + cell + step - 1) - origin) * inverse;
    const bool is_ahead = crossing > distance;
    *end = is_ahead ? fmin(*end, crossing) : *end;
    cell += is_ahead == (inverse < 0.0f) ? step : 0;
  }
  return cell;
}

KERNEL_FN void enter_cell(const SceneView *scene, const Stretch *stretch, Collisions *walk) {
  const float3 origin = stretch->origin;
  const float3 inverse = inverse_direction(stretch->direction);
  walk->rate = 0.0f;
  walk->cell_end = FAR_AWAY;
  for (uint i = 0; i < stretch->count; i++) {
    const KernelVolume volume = FETCH(scene, volumes, stretch->volumes[i]);
    if (volume.grid == NO_INDEX) {
      walk->rate += volume.mean_extinction;
      continue;
    }
    const uint size = (uint)FETCH(scene, tables, volume.grid);
    const uint planes = volume.grid + 1;
    const uint x =
        grid_cell(scene, planes, size, origin.x, inverse.x, walk->distance, &walk->cell_end);
    const uint y = grid_cell(scene, planes + (size - 1), size, origin.y, inverse.y, walk->distance,
                             &walk->cell_end);
    const uint z = grid_cell(scene, planes + 2 * (size - 1), size, origin.z, inverse.z,
                             walk->distance, &walk->cell_end);
    walk->rate += FETCH(scene, tables, planes + 3 * (size - 1) + (z * size + y) * size + x);
  }
}

// Start with all members zero. Returns whether there is another before `length`.
KERNEL_FN bool next_collision(const SceneView *scene, const Stretch *stretch, float length, float u,
                              Collisions *walk) {
  float depth = -log(1.0f - u);
  while (walk->distance < length && walk->steps++ < MAX_COLLISIONS) {
    if (walk->distance >= walk->cell_end) {
      enter_cell(scene, stretch, walk);
    }
    const float end = fmin(walk->cell_end, length);
    const float cell_depth = walk->rate * (end - walk->distance);
    if (depth < cell_depth) {
      walk->distance += depth / walk->rate;
      return true;
    }
    depth -= cell_depth;
    walk->distance = end;
  }
  return false;
}

// The rate by which to weigh what a collision found. Weights stay fair where the grid's rate was
// too low, but would grow without bound: so the rest of the cell is looked at more often, and one
// look counts as at most four times as dense as the rate.
KERNEL_FN float rate_after_finding(Collisions *walk, float3 extinction) {
  const float rate = fmax(walk->rate, 0.25f * largest(extinction));
  walk->rate = fmax(walk->rate, largest(extinction));
  return rate;
}

KERNEL_END
