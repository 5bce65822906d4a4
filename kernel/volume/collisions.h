// The tentative collisions of a ray in heterogeneous volumes, real and null (Woodcock et al. 1965).
// A grid of majorants, with k-d trees in its cells, sets the step length: see KernelVolume::grid.
#pragma once

#include "kernel/volume/medium.h"

KERNEL_BEGIN

// After this many collisions in one cell, a majorant that the medium does not reach decays.
#define PATIENT_COLLISIONS 8192
// No ray may hold a device for ever: after this many collisions and cells, the rest is clear.
#define MAX_COLLISIONS 131072

// Along one axis of a grid: the cell that a ray is in, and the distance at which it leaves it.
typedef struct {
  uint cell;
  float end;
} GridSlab;

typedef struct {
  float distance;
  float depth;    // Left until the next collision.
  float majorant; // There,
  float cell_end; // and up to here.
  uint steps;
  uint steps_at_entry; // Into the cell.
  uint grid;           // Where the planes of the slabs' grid start; zero before the first.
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

// The majorant of the leaf that the ray is in. An entry is a majorant, or minus the offset of a
// node from `entries`. A node is an axis, a plane across it, and the entries below and above that.
KERNEL_FN float descend_majorants(const SceneView *scene, uint entries, uint cell, float3 origin,
                                  float3 inverse, Collisions *walk) {
  float entry = FETCH(scene, tables, entries + cell);
  while (entry < 0.0f) {
    const uint node = entries + (uint)-entry;
    const float axis = FETCH(scene, tables, node);
    const float3 crossings = (FETCH(scene, tables, node + 1) - origin) * inverse;
    const float crossing = axis == 0.0f ? crossings.x : axis == 1.0f ? crossings.y : crossings.z;
    const float slope = axis == 0.0f ? inverse.x : axis == 1.0f ? inverse.y : inverse.z;
    const bool is_ahead = crossing > walk->distance;
    walk->cell_end = is_ahead ? fmin(walk->cell_end, crossing) : walk->cell_end;
    entry = FETCH(scene, tables, node + (is_ahead == (slope < 0.0f) ? 3 : 2));
  }
  return entry;
}

KERNEL_FN void enter_cell(const SceneView *scene, const VolumeSegment *segment, Collisions *walk) {
  const float3 origin = segment->origin;
  const float3 inverse = inverse_direction(segment->direction);
  const float here = walk->distance;
  walk->steps_at_entry = walk->steps;
  walk->majorant = 0.0f;
  walk->cell_end = FAR_AWAY;
  for (uint i = 0; i < segment->count; i++) {
    const KernelVolume volume = FETCH(scene, volumes, segment->volumes[i]);
    if (volume.grid == NO_INDEX) {
      walk->majorant += volume.mean_extinction;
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
    walk->majorant += descend_majorants(scene, along_z + (size - 1), cell, origin, inverse, walk);
    walk->cell_end = fmin(fmin(walk->cell_end, walk->x.end), fmin(walk->y.end, walk->z.end));
  }
}

// The optical depth under the majorants to the next collision.
KERNEL_FN float collision_depth(float u) {
  return -log(1.0f - u);
}

KERNEL_FN Collisions start_collisions(float u) {
  const Collisions walk = {0.0f, collision_depth(u), 0.0f,      0.0f,     0, 0,
                           0,    {0, 0.0f},          {0, 0.0f}, {0, 0.0f}};
  return walk;
}

enum { WALK_COLLIDES, WALK_GOES_ON, WALK_ENDS };

// Goes towards the next collision before `length`, into at most `max_cells` more cells. Returns one
// of WALK_*.
KERNEL_FN uint walk_to_collision(const SceneView *scene, const VolumeSegment *segment, float length,
                                 uint max_cells, Collisions *walk) {
  for (uint cells = 0; walk->distance < length && walk->steps < MAX_COLLISIONS;) {
    if (walk->distance >= walk->cell_end) {
      if (cells++ == max_cells) {
        return WALK_GOES_ON;
      }
      enter_cell(scene, segment, walk);
    }
    walk->steps++;
    const float end = fmin(walk->cell_end, length);
    const float cell_depth = walk->majorant * (end - walk->distance);
    if (walk->depth < cell_depth) {
      walk->distance += walk->depth / walk->majorant;
      return WALK_COLLIDES;
    }
    walk->depth -= cell_depth;
    walk->distance = end;
  }
  return WALK_ENDS;
}

// Returns the majorant under which a collision came about, by which to weigh it. The weights are
// fair for any majorant, but grow with each collision where it is too low. So it is raised to
// what was found, for the rest of the cell.
KERNEL_FN float settle_collision(Collisions *walk, float3 sigma_t, uint *seed) {
  walk->depth = collision_depth(next_random(seed));
  const float majorant = walk->majorant;
  const bool is_patient = walk->steps - walk->steps_at_entry < PATIENT_COLLISIONS;
  walk->majorant = fmax(majorant * (is_patient ? 1.0f : 0.999f), max_component(sigma_t));
  return majorant;
}

KERNEL_END
