// The checker texture.
#pragma once

#include "kernel/svm/operand.h"

KERNEL_BEGIN

typedef struct {
  SvmVector vector, odd_color, even_color;
  SvmFloat scale;
  SvmVector color;
  SvmFloat factor;
} SvmChecker;

KERNEL_FN bool in_odd_cell(float coordinate) {
  // Blender's nudge, which keeps a face that lies on a cell boundary in one cell.
  const float cell = floor((coordinate + 0.000001f) * 0.999999f);
  return cell != 2.0f * floor(0.5f * cell);
}

KERNEL_FN void svm_checker(Svm svm, GLOBAL const SvmChecker *node) {
  const float3 p = svm_vector(svm, node->vector) * svm_float(svm, node->scale);
  const bool odd = (in_odd_cell(p.x) != in_odd_cell(p.y)) != in_odd_cell(p.z);
  const float3 color = odd ? svm_vector(svm, node->odd_color) : svm_vector(svm, node->even_color);
  svm_set_vector(svm, node->color, color);
  svm_set_float(svm, node->factor, odd ? 1.0f : 0.0f);
}

KERNEL_END
