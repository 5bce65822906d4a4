// From the inputs of Principled Hair to the terms of its models. The numbers are fitted to Cycles'
// renders by tools/fits/hair.py.
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

// Roughnesses are above zero, and at most one.
KERNEL_FN float longitudinal_variance(float r) {
  const float deviation = r * (0.729f + r * 0.808f) + 3.7f * fast_power(r, 20.0f);
  return square(deviation);
}

KERNEL_FN float azimuthal_scale(float r) {
  return r * (0.166f + r * 0.748f) + 3.37f * fast_power(r, 22.0f);
}

// A mass of hair has the colour exp(-depth * sqrt(absorption)), where `r` is its radial roughness.
KERNEL_FN float color_depth(float r) {
  return 5.977f + r * (-0.3095f + r * (2.898f + r * (-11.39f + r * 6.189f)));
}

KERNEL_FN float3 absorption_of_color(float3 color, float roughness) {
  const float3 lit = fmax(color, splat3(1e-30f));
  const float3 root =
      make_float3(log(lit.x), log(lit.y), log(lit.z)) / color_depth(saturate(roughness));
  return root * root;
}

KERNEL_FN float3 color_of_absorption(float3 absorption, float roughness) {
  return exp(sqrt(absorption) * -color_depth(saturate(roughness)));
}

// As in Cycles, `melanin` runs from 0 to 1 as the pigments' concentration does to infinity.
KERNEL_FN float3 absorption_of_melanin(float melanin, float redness) {
  const float3 eumelanin = make_float3(0.506f, 0.841f, 1.65f);
  const float3 pheomelanin = make_float3(0.343f, 0.733f, 1.92f);
  return (eumelanin + (pheomelanin - eumelanin) * redness) * -log(fmax(1.0f - melanin, 1e-4f));
}

KERNEL_END
