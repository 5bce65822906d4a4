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

// Water droplets of a diameter in micrometres, as a mix of a Henyey-Greenstein and a Draine lobe:
// Jendersie and d'Eon 2023, "An Approximate Mie Scattering Function for Fog and Cloud Rendering".
typedef struct {
  SvmFloat diameter;
  SvmFloat peak_anisotropy, bulk_anisotropy, bulk_alpha, bulk_share;
} SvmDroplets;

KERNEL_FN float4 droplet_fit(float d) {
  if (d <= 0.1f) {
    return make_float4(13.8f * d * d, 1.1456f * d * sin(9.29044f * d), 250.0f,
                       0.252977f - 312.983f * pow(d, 4.3f));
  }
  const float l = log(d);
  if (d < 1.5f) {
    const float inner = cos((l - 0.238604f) * (l + 1.00667f) / (0.507522f - 0.15677f * l));
    return make_float4(0.862f - 0.143f * l * l,
                       0.379685f * cos(1.19692f * inner + 1.37932f * l + 0.0625835f) + 0.344213f,
                       250.0f,
                       0.146209f * cos(3.38707f * l + 2.11193f) + 0.316072f + 0.0778917f * l);
  }
  if (d < 5.0f) {
    return make_float4(
        0.0604931f * log(l) + 0.940256f, 0.500411f - 0.081287f / (tan(l) - 2.0f * l + 1.27551f),
        7.30354f * l + 6.31675f, 0.026914f * (l - cos(5.68947f * (log(l) - 0.0292149f))) + 0.3764f);
  }
  return make_float4(exp(-0.0990567f / (d - 1.67154f)), exp(-2.20679f / (d + 3.91029f) - 0.428934f),
                     exp(3.62489f - 8.29288f / (d + 5.52825f)),
                     exp(-0.599085f / (d - 0.641583f) - 0.665888f));
}

KERNEL_FN void svm_droplets(Svm svm, GLOBAL const SvmDroplets *node) {
  const float4 fit = droplet_fit(fmax(svm_float(svm, node->diameter), 0.0f));
  svm_set_float(svm, node->peak_anisotropy, fit.x);
  svm_set_float(svm, node->bulk_anisotropy, fit.y);
  svm_set_float(svm, node->bulk_alpha, fit.z);
  svm_set_float(svm, node->bulk_share, fit.w);
}

KERNEL_END
