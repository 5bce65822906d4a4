// Looks up grids of voxels, by trilinear interpolation or by a cubic B-spline. That is eight
// trilinear lookups: Sigg and Hadwiger 2005, "Fast Third-Order Texture Filtering".
#pragma once

#include "kernel/layout/scene_view.h"
#include "kernel/sampling/sobol.h"

KERNEL_BEGIN

KERNEL_FN GLOBAL const KernelGrid *grid_record(const SceneView *scene, uint grid) {
  return (GLOBAL const KernelGrid *)ADDRESS(scene, grid_words, grid);
}

KERNEL_FN float grid_number(const SceneView *scene, uint word) {
  return as_float(FETCH(scene, grid_words, word));
}

// These three take the indices of a cell.
KERNEL_FN uint grid_node_at(const SceneView *scene, uint grid, uint x, uint y, uint z) {
  GLOBAL const KernelGrid *record = grid_record(scene, grid);
  const uint row = (x >> GRID_NODE_BITS) * record->size_y + (y >> GRID_NODE_BITS);
  return grid + FETCH(scene, grid_words,
                      grid + record->table + row * record->size_z + (z >> GRID_NODE_BITS));
}

KERNEL_FN uint brick_entry(const SceneView *scene, uint node, uint x, uint y, uint z) {
  const uint last = GRID_NODE_SIDE - 1;
  const uint row = ((x >> BRICK_BITS) & last) * GRID_NODE_SIDE + ((y >> BRICK_BITS) & last);
  return FETCH(scene, grid_words, node + 2 + row * GRID_NODE_SIDE + ((z >> BRICK_BITS) & last));
}

KERNEL_FN uint voxel_at(uint x, uint y, uint z) {
  const uint last = BRICK_CELLS - 1;
  return ((x & last) * BRICK_SIDE + (y & last)) * BRICK_SIDE + (z & last);
}

KERNEL_FN uint brick_of(uint node, uint entry) {
  return node + (entry & ~BRICK_IS_UNIFORM);
}

KERNEL_FN float voxel_level(const SceneView *scene, uint brick, uint voxel) {
  return (float)((FETCH(scene, grid_words, brick + 2 + voxel / 2) >> (16 * (voxel & 1))) &
                 BRICK_LEVELS);
}

KERNEL_FN float level_along_z(const SceneView *scene, uint brick, uint voxel, float z) {
  return interpolate(voxel_level(scene, brick, voxel), voxel_level(scene, brick, voxel + 1), z);
}

KERNEL_FN float level_across_x(const SceneView *scene, uint brick, uint voxel, float3 within) {
  return interpolate(level_along_z(scene, brick, voxel, within.z),
                     level_along_z(scene, brick, voxel + BRICK_SIDE, within.z), within.y);
}

KERNEL_FN float grid_linear(const SceneView *scene, uint grid, float3 index) {
  GLOBAL const KernelGrid *record = grid_record(scene, grid);
  const float3 nodes = index * (1.0f / (float)GRID_NODE_CELLS);
  if (!(min_component(index) >= 0.0f && nodes.x < (float)record->size_x &&
        nodes.y < (float)record->size_y && nodes.z < (float)record->size_z)) {
    return record->background;
  }
  const uint x = (uint)index.x;
  const uint y = (uint)index.y;
  const uint z = (uint)index.z;
  const uint node = grid_node_at(scene, grid, x, y, z);
  if (FETCH(scene, grid_words, node) == FETCH(scene, grid_words, node + 1)) {
    return grid_number(scene, node);
  }
  const uint entry = brick_entry(scene, node, x, y, z);
  const uint brick = brick_of(node, entry);
  float value = grid_number(scene, brick);
  if ((entry & BRICK_IS_UNIFORM) == 0) {
    const float3 within = index - make_float3((float)x, (float)y, (float)z);
    const uint voxel = voxel_at(x, y, z);
    value += grid_number(scene, brick + 1) *
             interpolate(level_across_x(scene, brick, voxel, within),
                         level_across_x(scene, brick, voxel + BRICK_SIDE * BRICK_SIDE, within),
                         within.x);
  }
  return value;
}

// One voxel nearby, as likely as its weight: Pharr et al. 2024, "Filtering After Shading With
// Stochastic Texture Filtering". A cubic B-spline is a voxel's box, convolved with three more.
KERNEL_FN float3 jittered(float3 index, bool is_cubic) {
  uint seed =
      hash_uint(hash_uint(hash_uint(as_uint(index.x)) + as_uint(index.y)) + as_uint(index.z));
  for (uint i = 0; i < (is_cubic ? 3U : 1U); i++) {
    index.x += next_random(&seed) - 0.5f;
    index.y += next_random(&seed) - 0.5f;
    index.z += next_random(&seed) - 0.5f;
  }
  return floor(index + 0.5f);
}

// One channel, at a position in object space.
VOLUME_CALL float grid_channel(const SceneView *scene, uint grid, float3 position, uint lookup) {
  float3 below = transform_point(grid_record(scene, grid)->to_index, position);
  bool is_cubic = (lookup & GRID_CUBIC) != 0;
  if ((lookup & GRID_JITTERED) != 0) {
    below = jittered(below, is_cubic);
    is_cubic = false;
  }
#ifndef __OPENCL_C_VERSION__
  if (!is_cubic) { // A GPU gains more from having the code once.
    return grid_linear(scene, grid, below);
  }
#endif
  float3 above = below;
  float3 share_above = splat3(0.0f);
  if (is_cubic) {
    const float3 cell = floor(below);
    const float3 t = below - cell;
    const float3 s = 1.0f - t;
    // Six times the weights of the outer voxels, and of the upper two together.
    const float3 lowest = s * s * s;
    const float3 highest = t * t * t;
    const float3 upper = highest + 4.0f - 6.0f * s * s + 3.0f * lowest;
    below = cell - lowest / (6.0f - upper);
    above = cell + 1.0f + highest / upper;
    share_above = upper * (1.0f / 6.0f);
  }
  float sum = 0.0f;
  for (uint tap = 0; tap < (is_cubic ? 8U : 1U); tap++) {
    const float3 side = make_float3((float)(tap & 1), (float)((tap >> 1) & 1), (float)(tap >> 2));
    const float3 weights = side * share_above + (1.0f - side) * (1.0f - share_above);
    sum += weights.x * weights.y * weights.z *
           grid_linear(scene, grid, below + (above - below) * side);
  }
  return sum;
}

// Four channels are a colour that has been multiplied by its alpha, as in Blender's smoke.
KERNEL_FN float4 grid_value(const SceneView *scene, KernelAttributeBinding binding,
                            float3 position) {
  float channels[4] = {0.0f, 0.0f, 0.0f, 1.0f};
  for (uint i = 0; i < binding.width; i++) {
    channels[i] = grid_channel(scene, binding.offset + i * GRID_WORDS, position, binding.lookup);
  }
  if (binding.width == 1) {
    return with_w(splat3(channels[0]), 1.0f);
  }
  const float3 color = make_float3(channels[0], channels[1], channels[2]) /
                       (channels[3] > 1e-6f ? channels[3] : 1.0f);
  return with_w((binding.lookup & GRID_MEAN) != 0 ? splat3(average(color)) : color, channels[3]);
}

KERNEL_END
