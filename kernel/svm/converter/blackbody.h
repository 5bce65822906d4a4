// The colour of a hot body, at a luminance of one.
#pragma once

#include "kernel/svm/operand.h"

KERNEL_BEGIN

typedef struct {
  SvmFloat kelvin;
  SvmVector color;
} SvmBlackbody;

// From CIE 1931 XYZ to linear Rec. 709, less what is out of gamut.
KERNEL_FN float3 tristimulus_to_rgb(float3 tristimulus) {
  return non_negative(
      make_float3(dot(make_float3(3.2404542f, -1.5371385f, -0.4985314f), tristimulus),
                  dot(make_float3(-0.9692660f, 1.8760108f, 0.0415560f), tristimulus),
                  dot(make_float3(0.0556434f, -0.2040259f, 1.0572252f), tristimulus)));
}

// Planck's law as the CIE observer sees it, in the (u, v) of 1960: Krystek 1985, "An algorithm to
// calculate correlated colour temperature". The range is Blender's.
KERNEL_FN void svm_blackbody(Svm svm, GLOBAL const SvmBlackbody *node) {
  const float t = clamp(svm_float(svm, node->kelvin), 800.0f, 12000.0f);
  const float u = (0.860117757f + t * (1.54118254e-4f + t * 1.28641212e-7f)) /
                  (1.0f + t * (8.42420235e-4f + t * 7.08145163e-7f));
  const float v = (0.317398726f + t * (4.22806245e-5f + t * 4.20481691e-8f)) /
                  (1.0f + t * (-2.89741816e-5f + t * 1.61456053e-7f));
  const float3 tristimulus = make_float3(1.5f * u, v, 2.0f - 0.5f * u - 5.0f * v) / v;
  svm_set_vector(svm, node->color, tristimulus_to_rgb(tristimulus));
}

KERNEL_END
