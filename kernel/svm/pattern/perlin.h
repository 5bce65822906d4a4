// Gradient noise: Perlin 2002, "Improving Noise", with Blender's gradients and scales.
#pragma once

#include "kernel/svm/pattern/lattice.h"

KERNEL_BEGIN

KERNEL_FN float flipped_by_bit(float x, uint hash, uint bit) {
  return as_float(as_uint(x) ^ ((hash >> bit) << 31));
}

// The slope that `hash` picks for a corner, times the way from that corner.
KERNEL_FN float corner_height_3d(uint hash, float x, float y, float z) {
  const float first = without_branch((hash & 8) == 0, x, y);
  const float second = without_branch((hash & 12) == 0, y, without_branch((hash & 13) == 12, x, z));
  return flipped_by_bit(first, hash, 0) + flipped_by_bit(second, hash, 1);
}

KERNEL_FN float corner_height(uint dimensions, uint hash, float4 way) {
  switch (dimensions) {
  case 1:
    return flipped_by_bit(way.x * (float)(1 + (hash & 7)), hash, 3);
  case 2:
    return flipped_by_bit((hash & 4) == 0 ? way.x : way.y, hash, 0) +
           flipped_by_bit((hash & 4) == 0 ? way.y : way.x, hash, 1) * 2.0f;
  case 3:
    return corner_height_3d(hash, way.x, way.y, way.z);
  default:
    return flipped_by_bit((hash & 24) != 24 ? way.x : way.y, hash, 0) +
           flipped_by_bit((hash & 16) == 0 ? way.y : way.z, hash, 1) +
           flipped_by_bit((hash & 24) == 0 ? way.z : way.w, hash, 2);
  }
}

// Brings the noise to about -1 to 1. tools/fits/perlin.py measures these in Blender.
KERNEL_FN float perlin_scale(uint dimensions) {
  return dimensions < 3 ? (dimensions == 1 ? 0.25f : 0.6616f)
                        : (dimensions == 3 ? 0.982f : 0.8344f);
}

// Far from the origin the pattern repeats. Where floats are too coarse to have a fraction, it is
// moved off the corners, at which it is zero.
KERNEL_FN float noise_coordinate(float x) {
  const float period = 1e5f;
  if (fabs(x) < period) {
    return x;
  }
  const float wrapped = clamp(x - period * trunc(x / period), -period, period);
  return fabs(x) < 1e6f ? wrapped : wrapped + 0.5f;
}

KERNEL_FN float corner_weight(uint side, float eased) {
  return side != 0 ? eased : 1.0f - eased;
}

KERNEL_FN float perlin_noise(uint dimensions, float4 point) {
  const float4 p = make_float4(noise_coordinate(point.x), noise_coordinate(point.y),
                               noise_coordinate(point.z), noise_coordinate(point.w));
  const uint4 cell = cell_numbers(floor(p));
  const float4 inside = p - floor(p);
  const float4 eased = make_float4(quintic_step(inside.x), quintic_step(inside.y),
                                   quintic_step(inside.z), quintic_step(inside.w));
  float sum = 0.0f;
  for (uint corner = 0; corner < 1U << dimensions; corner++) {
    const uint4 side = make_uint4(corner & 1, (corner >> 1) & 1, (corner >> 2) & 1, corner >> 3);
    const uint hash = jenkins_hash(
        dimensions, make_uint4(cell.x + side.x, cell.y + side.y, cell.z + side.z, cell.w + side.w));
    const float4 way =
        inside - make_float4((float)side.x, (float)side.y, (float)side.z, (float)side.w);
    sum += corner_height(dimensions, hash, way) *
           (corner_weight(side.x, eased.x) * corner_weight(side.y, eased.y) *
            corner_weight(side.z, eased.z) * corner_weight(side.w, eased.w));
  }
  return sum * perlin_scale(dimensions);
}

// The same, several times as fast: a CPU does the eight corners in one set of vector instructions.
KERNEL_FN float perlin_noise_3d(float3 point) {
  const float3 p =
      make_float3(noise_coordinate(point.x), noise_coordinate(point.y), noise_coordinate(point.z));
  const uint4 cell = cell_numbers(with_w(floor(p), 0.0f));
  const float3 inside = p - floor(p);
  float heights[8];
  for (int corner = 0; corner < 8; corner++) {
    const int x = corner & 1;
    const int y = (corner >> 1) & 1;
    const int z = corner >> 2;
    const uint hash =
        jenkins_finish(JENKINS_START(3) + cell.x + (uint)x, JENKINS_START(3) + cell.y + (uint)y,
                       JENKINS_START(3) + cell.z + (uint)z);
    heights[corner] =
        corner_height_3d(hash, inside.x - (float)x, inside.y - (float)y, inside.z - (float)z);
  }
  const float4 floor_heights = make_float4(heights[0], heights[1], heights[2], heights[3]);
  const float4 roof_heights = make_float4(heights[4], heights[5], heights[6], heights[7]);
  const float4 level = floor_heights + (roof_heights - floor_heights) * quintic_step(inside.z);
  const float along = quintic_step(inside.x);
  return perlin_scale(3) * interpolate(interpolate(level.x, level.y, along),
                                       interpolate(level.z, level.w, along),
                                       quintic_step(inside.y));
}

KERNEL_END
