// The small steps that the compiler adds between nodes.
#pragma once

#include "kernel/svm/operand.h"

KERNEL_BEGIN

typedef struct {
  SvmVector a, b;
  SvmFloat result;
} SvmDot;

KERNEL_FN void svm_dot(Svm svm, GLOBAL const SvmDot *node) {
  svm_set_float(svm, node->result, dot(svm_vector(svm, node->a), svm_vector(svm, node->b)));
}

// Divides a closure's weight between the two sides of a mix.
typedef struct {
  SvmFloat weight, factor;
  SvmFloat first, second;
} SvmSplitWeight;

KERNEL_FN void svm_split_weight(Svm svm, GLOBAL const SvmSplitWeight *node) {
  const float weight = svm_float(svm, node->weight);
  const float factor = saturate(svm_float(svm, node->factor));
  svm_set_float(svm, node->first, weight * (1.0f - factor));
  svm_set_float(svm, node->second, weight * factor);
}

KERNEL_END
