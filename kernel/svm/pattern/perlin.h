// Gradient noise: Perlin 2002, "Improving Noise", with Blender's gradients and scales.
#pragma once

#include "kernel/svm/pattern/lattice.h"

KERNEL_BEGIN

KERNEL_FN float flipped_by_bit(float x, uint hash, uint bit) {
  return as_float(as_uint(x) ^ ((hash >> bit) << 31));
}

// The slope that `hash` picks for a corner, times the way from that corner.
KERNEL_FN float corner_height(uint dimensions, uint hash, float4 way) {
  if (dimensions == 1) {
    return flipped_by_bit(way.x * (float)(1 + (hash & 7)), hash, 3);
  }
  float first;
  float second;
  float third = 0.0f;
  if (dimensions == 2) {
    first = (hash & 4) == 0 ? way.x : way.y;
    second = 2.0f * ((hash & 4) == 0 ? way.y : way.x);
  } else if (dimensions == 3) {
    first = (hash & 8) == 0 ? way.x : way.y;
    second = (hash & 12) == 0 ? way.y : ((hash & 13) == 12 ? way.x : way.z);
  } else {
    first = (hash & 24) != 24 ? way.x : way.y;
    second = (hash & 16) == 0 ? way.y : way.z;
    third = flipped_by_bit((hash & 24) == 0 ? way.z : way.w, hash, 2);
  }
  return flipped_by_bit(first, hash, 0) + flipped_by_bit(second, hash, 1) + third;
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

// From about -1 to 1.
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
  return sum * (dimensions < 3 ? (dimensions == 1 ? 0.25f : 0.6616f)
                               : (dimensions == 3 ? 0.982f : 0.8344f));
}

KERNEL_END
