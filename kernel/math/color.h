// Colour: linear Rec. 709 throughout.
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

KERNEL_FN float3 luminance_weights(void) {
  return make_float3(0.2126729f, 0.7151522f, 0.0721750f);
}

KERNEL_FN float srgb_to_linear(float encoded) {
  if (encoded < 0.04045f) {
    return fmax(encoded, 0.0f) * (1.0f / 12.92f);
  }
  const float base = (encoded + 0.055f) * (1.0f / 1.055f);
#ifndef KERNEL_NVIDIA
  if (encoded <= 1.0f) {
    // The power 0.4 is a polynomial in the fourth root, to within 2e-7: tools/fits/elementary.py.
    const float x = sqrt(sqrt(base)) - 1.0f;
    const float tail = -0.0669314526f + x * (0.0113998802f - x * 0.027946605f);
    return base * base * (1.0f + x * (1.59998754f + x * (0.479665982f + x * tail)));
  }
#endif
  return fast_power(base, 2.4f);
}

KERNEL_FN float linear_to_srgb(float linear) {
  if (linear < 0.0031308f) {
    return fmax(linear, 0.0f) * 12.92f;
  }
  return 1.055f * fast_power(linear, 1.0f / 2.4f) - 0.055f;
}

KERNEL_END
