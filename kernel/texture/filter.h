// Image look-ups with a B-spline of any degree up to three. Plain ones use texture_lookup().
#pragma once

#include "kernel/texture/image.h"

KERNEL_BEGIN

// The weight of a texel at a distance, in texels, from the point.
KERNEL_FN float spline_weight(uint interpolation, float offset) {
  const float x = fabs(offset);
  if (interpolation != INTERPOLATION_CUBIC) {
    return interpolation == INTERPOLATION_LINEAR ? 1.0f - x : 1.0f;
  }
  return x < 1.0f ? 2.0f / 3.0f - x * x * (1.0f - 0.5f * x) : square(2.0f - x) * (2.0f - x) / 6.0f;
}

// In texels from the middle of the first, and moved by whole periods to near the image.
KERNEL_FN float texel_place(float coordinate, uint size, uint extension) {
  if (extension == EXTENSION_REPEAT || extension == EXTENSION_MIRROR) {
    coordinate -= 2.0f * floor(0.5f * coordinate);
  }
  return clamp(coordinate, -4.0f, 5.0f) * (float)size - 0.5f;
}

KERNEL_FN int extended_texel(int index, uint size, uint extension) {
  const int count = (int)size;
  if (extension == EXTENSION_BLACK || extension == EXTENSION_CLAMP) {
    return extension == EXTENSION_BLACK ? index : clamp(index, 0, count - 1);
  }
  const int folded = (index + 8 * count) % (2 * count);
  if (folded < count) {
    return folded;
  }
  return extension == EXTENSION_REPEAT ? folded - count : 2 * count - 1 - folded;
}

// The texels as they are stored, blended.
KERNEL_FN float4 texture_filter(const SceneView *scene, KernelTexture texture, float u, float v,
                                uint interpolation, uint extension) {
  const int width = 1 << interpolation;
  const uint across = extension_along(extension, 0);
  const uint up = extension_along(extension, 1);
  const float x = texel_place(u, texture.width, across);
  const float y = texel_place(v, texture.height, up);
  const int left = (int)floor(x + 1.0f - 0.5f * (float)width);
  const int bottom = (int)floor(y + 1.0f - 0.5f * (float)width);
  float4 sum = make_float4(0.0f, 0.0f, 0.0f, 0.0f);
  float4 first = sum;
  // By differences, so that an opaque image has an alpha of exactly 1.
  for (int tap = 0; tap < width * width; tap++) {
    const int column = left + (tap & (width - 1));
    const int row = bottom + (tap >> interpolation);
    const float4 texel =
        texture_texel(scene, texture, extended_texel(column, texture.width, across),
                      extended_texel(row, texture.height, up));
    first = tap == 0 ? texel : first;
    sum += (texel - first) * (spline_weight(interpolation, x - (float)column) *
                              spline_weight(interpolation, y - (float)row));
  }
  return first + sum;
}

KERNEL_END
