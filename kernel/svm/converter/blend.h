// The ways to lay one colour over another that treat each channel alone.
#pragma once

#include "kernel/svm/converter/math.h"

KERNEL_BEGIN

enum {
  BLEND_MIX,
  BLEND_ADD,
  BLEND_SUBTRACT,
  BLEND_MULTIPLY,
  BLEND_DIVIDE,
  BLEND_SCREEN,
  BLEND_OVERLAY,
  BLEND_DIFFERENCE,
  BLEND_DARKEN,
  BLEND_LIGHTEN,
  BLEND_SOFT_LIGHT,
  BLEND_LINEAR_LIGHT,
  // From here on the result is limited, so even a factor of zero may change the base.
  BLEND_EXCLUSION,
  BLEND_DODGE,
  BLEND_BURN
};

typedef struct {
  uint mode;
  uint clamps_factor;
  SvmFloat factor;
  SvmVector base, layer;
  SvmVector result;
} SvmBlend;

// The result at a factor of one.
KERNEL_FN float full_blend(uint mode, float base, float layer) {
  const float product = base * layer;
  const float screen = base + layer - product;
  switch (mode) {
  case BLEND_ADD:
    return base + layer;
  case BLEND_SUBTRACT:
    return base - layer;
  case BLEND_MULTIPLY:
    return product;
  case BLEND_DIVIDE:
    return layer != 0.0f ? base / layer : base;
  case BLEND_SCREEN:
    return screen;
  case BLEND_OVERLAY:
    return base < 0.5f ? 2.0f * product : 2.0f * screen - 1.0f;
  case BLEND_DIFFERENCE:
    return fabs(base - layer);
  case BLEND_DARKEN:
    return fmin(base, layer);
  case BLEND_LIGHTEN:
    return fmax(base, layer);
  case BLEND_SOFT_LIGHT:
    return cross_fade(product, screen, base);
  case BLEND_LINEAR_LIGHT:
    return base + 2.0f * layer - 1.0f;
  default:
    return screen - product;
  }
}

KERNEL_FN float blend_channel(uint mode, float base, float layer, float factor) {
  if (mode == BLEND_DODGE) {
    const float divisor = 1.0f - factor * layer;
    return base == 0.0f ? 0.0f : (divisor > 0.0f ? fmin(base / divisor, 1.0f) : 1.0f);
  }
  if (mode == BLEND_BURN) {
    const float divisor = cross_fade(1.0f, layer, factor);
    return divisor > 0.0f ? saturate(1.0f - (1.0f - base) / divisor) : 0.0f;
  }
  const float full = mode == BLEND_MIX ? layer : full_blend(mode, base, layer);
  const float result = cross_fade(base, full, factor);
  return mode == BLEND_EXCLUSION ? fmax(result, 0.0f) : result;
}

KERNEL_FN SvmFloat svm_component(GLOBAL const SvmVector *vector, uint index) {
  return ((GLOBAL const SvmFloat *)vector)[index];
}

KERNEL_FN void svm_blend(Svm svm, GLOBAL const SvmBlend *node) {
  const float given = svm_float(svm, node->factor);
  const float factor = node->clamps_factor != 0 ? saturate(given) : given;
  for (uint i = 0; i < 3; i++) {
    const float base = svm_float(svm, svm_component(&node->base, i));
    const float layer = svm_float(svm, svm_component(&node->layer, i));
    const float result = blend_channel(node->mode, base, layer, factor);
    svm_set_float(svm, svm_component(&node->result, i), nearest_finite(result));
  }
}

KERNEL_END
