// A wall of bricks in the XY plane.
#pragma once

#include "kernel/svm/pattern/lattice.h"

KERNEL_BEGIN

typedef struct {
  SvmFloat x, y, scale;
  SvmFloat width, height, mortar_size, mortar_smoothness, bias;
  // One row in every so many is shifted by a share of a brick, or has its bricks stretched.
  int shift_period, stretch_period;
  SvmFloat shift, stretch;
  SvmFloat tint, mortar; // Both from 0 to 1.
} SvmBrick;

// From 0 to 1: libnoise's integer noise, seeded as Blender does.
KERNEL_FN float brick_shade(uint row, uint column) {
  const uint seed = ((row << 16) + (column & 0xffffU) + 1013U) & 0x7fffffffU;
  const uint n = seed ^ (seed >> 13);
  return (float)((60493U * n * n * n + 19990303U * n + 1376312589U) & 0x7fffffffU) * 0x1p-31f;
}

KERNEL_FN void svm_brick(Svm svm, GLOBAL const SvmBrick *node) {
  const float scale = svm_float(svm, node->scale);
  const float height = svm_float(svm, node->height);
  const float y = svm_float(svm, node->y) * scale;
  const float row = floor(safe_divide(y, height));
  const bool is_stretched = as_int(cell_number(row)) % node->stretch_period == 0;
  const bool is_shifted = as_int(cell_number(row)) % node->shift_period == 0;
  const float width =
      svm_float(svm, node->width) * (is_stretched ? svm_float(svm, node->stretch) : 1.0f);
  const float x =
      svm_float(svm, node->x) * scale + (is_shifted ? width * svm_float(svm, node->shift) : 0.0f);
  const float column = floor(safe_divide(x, width));

  const float across = x - column * width;
  const float up = y - row * height;
  const float to_joint = fmin(fmin(across, width - across), fmin(up, height - up));
  const float size = svm_float(svm, node->mortar_size);
  const float smoothness = svm_float(svm, node->mortar_smoothness);
  const float mortar =
      smoothness != 0.0f ? smooth_step((1.0f - safe_divide(to_joint, size)) / smoothness) : 1.0f;
  const float shade = brick_shade(cell_number(row), cell_number(column));
  svm_set_float(svm, node->tint, saturate(shade + svm_float(svm, node->bias)));
  svm_set_float(svm, node->mortar, to_joint < size ? mortar : 0.0f);
}

KERNEL_END
