// From the inputs of volume nodes to coefficients.
#pragma once

#include "kernel/svm/operand.h"

KERNEL_BEGIN

enum { COLOR_ABSORBS, COLOR_SCATTERS, COLOR_PRINCIPLED };

typedef struct {
  uint meaning;
  SvmVector color, absorption_color;
  SvmFloat density;
  SvmVector scattering, absorption;
} SvmDensity;

KERNEL_FN void svm_density(Svm svm, GLOBAL const SvmDensity *node) {
  const float density = fmax(svm_float(svm, node->density), 0.0f);
  const float3 color = svm_vector(svm, node->color);
  float3 absorption = node->meaning == COLOR_SCATTERS ? splat3(0.0f) : 1.0f - color;
  if (node->meaning == COLOR_PRINCIPLED) {
    const float3 spared = sqrt(non_negative(svm_vector(svm, node->absorption_color)));
    absorption = non_negative(absorption) * non_negative(1.0f - spared);
  }
  svm_set_vector(svm, node->scattering, color * (node->meaning == COLOR_ABSORBS ? 0.0f : density));
  svm_set_vector(svm, node->absorption, absorption * density);
}

// A glow of any colour, plus that of a hot body, which is the fourth power of its temperature.
typedef struct {
  SvmVector color, hot_color, hot_tint;
  SvmFloat strength, heat, temperature;
  SvmVector emission;
} SvmGlow;

KERNEL_FN void svm_glow(Svm svm, GLOBAL const SvmGlow *node) {
  const float stefan_boltzmann = 5.670373e-14f; // In watts a square millimetre.
  const float heat = svm_float(svm, node->heat);
  const float fourth_power = square(square(clamp(svm_float(svm, node->temperature), 0.0f, 1e9f)));
  const float radiance =
      heat > 0.0f ? stefan_boltzmann * INVERSE_PI * interpolate(1.0f, fourth_power, heat) : 0.0f;
  svm_set_vector(svm, node->emission,
                 svm_vector(svm, node->color) * fmax(svm_float(svm, node->strength), 0.0f) +
                     svm_vector(svm, node->hot_color) * svm_vector(svm, node->hot_tint) *
                         fmax(radiance, 0.0f));
}

KERNEL_END
