// The random places at which a ray looks at textured volumes.
#pragma once

#include "kernel/volume/medium.h"

KERNEL_BEGIN

// What is left of a stretch after this many collisions and cells is taken for clear.
#define MAX_COLLISIONS 4096

// Along one axis of a grid: the cell that a ray is in, and the distance at which it leaves it.
typedef struct {
  uint cell;
  float end;
} GridSlab;

typedef struct {
  float distance;
  float rate;     // Of collisions there,
  float cell_end; // and up to here.
  uint steps;
  uint grid; // Where the planes of the slabs' grid start; zero before the first.
  GridSlab x, y, z;
} Collisions;

// Comparing distances rather than positions means that rounding cannot hold a ray in a cell.
KERNEL_FN GridSlab find_slab(const SceneView *scene, uint planes, uint size, float origin,
                             float inverse, float distance) {
  GridSlab slab = {0, FAR_AWAY};
  for (uint step = size / 2; step > 0; step /= 2) {
    const float crossing = (FETCH(scene, tables, planes + slab.cell + step - 1) - origin) * inverse;
    const bool is_ahead = crossing > distance;
    slab.end = is_ahead ? crossing : slab.end;
    slab.cell += is_ahead == (inverse < 0.0f) ? step : 0;
  }
  return slab;
}

// The same, from a slab that the ray is in or has just left.
KERNEL_FN GridSlab follow_slab(const SceneView *scene, uint planes, uint size, float origin,
                               float inverse, float distance, GridSlab slab) {
  const uint is_falling = inverse < 0.0f ? 1 : 0;
  slab.cell += slab.end > distance ? 0 : 1 - 2 * is_falling;
  const uint plane = slab.cell - is_falling;
  const float crossing = (FETCH(scene, tables, planes + min(plane, size - 2)) - origin) * inverse;
  slab.end = plane < size - 1 ? crossing : FAR_AWAY;
  return slab;
}

KERNEL_FN void enter_cell(const SceneView *scene, const Stretch *stretch, Collisions *walk) {
  const float3 origin = stretch->origin;
  const float3 inverse = inverse_direction(stretch->direction);
  const float here = walk->distance;
  walk->rate = 0.0f;
  walk->cell_end = FAR_AWAY;
  for (uint i = 0; i < stretch->count; i++) {
    const KernelVolume volume = FETCH(scene, volumes, stretch->volumes[i]);
    if (volume.grid == NO_INDEX) {
      walk->rate += volume.mean_extinction;
      continue;
    }
    const uint size = (uint)FETCH(scene, tables, volume.grid);
    const uint along_x = volume.grid + 1;
    const uint along_y = along_x + (size - 1);
    const uint along_z = along_y + (size - 1);
    if (walk->grid == along_x) {
      walk->x = follow_slab(scene, along_x, size, origin.x, inverse.x, here, walk->x);
      walk->y = follow_slab(scene, along_y, size, origin.y, inverse.y, here, walk->y);
      walk->z = follow_slab(scene, along_z, size, origin.z, inverse.z, here, walk->z);
    } else {
      walk->grid = along_x;
      walk->x = find_slab(scene, along_x, size, origin.x, inverse.x, here);
      walk->y = find_slab(scene, along_y, size, origin.y, inverse.y, here);
      walk->z = find_slab(scene, along_z, size, origin.z, inverse.z, here);
    }
    const uint cell = (walk->z.cell * size + walk->y.cell) * size + walk->x.cell;
    walk->rate += FETCH(scene, tables, along_z + (size - 1) + cell);
    walk->cell_end = fmin(fmin(walk->cell_end, walk->x.end), fmin(walk->y.end, walk->z.end));
  }
}

KERNEL_FN Collisions start_collisions(void) {
  const Collisions walk = {0.0f, 0.0f, 0.0f, 0, 0, {0, 0.0f}, {0, 0.0f}, {0, 0.0f}};
  return walk;
}

// Returns whether there is another before `length`.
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
