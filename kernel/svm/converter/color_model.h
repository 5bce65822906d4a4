// Colours by hue, saturation, and value or lightness. Hue is in turns.
// Smith 1978, "Color Gamut Transform Pairs".
#pragma once

#include "kernel/svm/converter/math.h"

KERNEL_BEGIN

enum { RGB_TO_HSV, RGB_TO_HSL, HSV_TO_RGB, HSL_TO_RGB };

typedef struct {
  uint conversion;
  SvmVector color;
  SvmVector result;
} SvmColorModel;

// `chroma` is the largest channel less the smallest, and not zero.
KERNEL_FN float hue_of(float3 rgb, float chroma) {
  const float top = max_component(rgb);
  float sextants = 4.0f * chroma + rgb.x - rgb.y;
  if (rgb.x == top) {
    sextants = (rgb.y < rgb.z ? 6.0f * chroma : 0.0f) + (rgb.y - rgb.z);
  } else if (rgb.y == top) {
    sextants = 2.0f * chroma + rgb.z - rgb.x;
  }
  return sextants / (6.0f * chroma);
}

KERNEL_FN float3 rgb_to_cylinder(float3 rgb, bool by_lightness) {
  const float top = max_component(rgb);
  const float chroma = top - min_component(rgb);
  const float sum = top + min_component(rgb);
  const float saturation = safe_divide(chroma, by_lightness ? fmin(sum, 2.0f - sum) : top);
  const bool is_grey = (by_lightness ? chroma : saturation) == 0.0f;
  return make_float3(is_grey ? 0.0f : hue_of(rgb, chroma), saturation,
                     by_lightness ? fmin(0.5f * sum, 1.0f) : top);
}

// The brightest and most saturated colour of a hue; red outside 0 to 1.
KERNEL_FN float3 pure_hue(float hue) {
  const float3 apart = fabs(splat3(6.0f * hue) - make_float3(3.0f, 2.0f, 4.0f));
  return saturate3(make_float3(apart.x - 1.0f, 2.0f - apart.y, 2.0f - apart.z));
}

KERNEL_FN float3 cylinder_to_rgb(float3 color, bool by_lightness) {
  // For HSV, Blender repeats the last sextant outside 0 to 1.
  const float sextants = 6.0f * color.x;
  const bool repeats = !by_lightness && (color.x < 0.0f || color.x > 1.0f);
  const float3 pure = pure_hue(repeats ? (5.0f + sextants - floor(sextants)) / 6.0f : color.x);
  const float chroma = color.y * (by_lightness ? 1.0f - fabs(2.0f * color.z - 1.0f) : color.z);
  return (pure - (by_lightness ? 0.5f : 1.0f)) * chroma + color.z;
}

KERNEL_FN void svm_color_model(Svm svm, GLOBAL const SvmColorModel *node) {
  const float3 color = svm_vector(svm, node->color);
  const bool by_lightness = node->conversion == RGB_TO_HSL || node->conversion == HSL_TO_RGB;
  svm_set_finite(svm, node->result,
                 node->conversion < HSV_TO_RGB ? rgb_to_cylinder(color, by_lightness)
                                               : cylinder_to_rgb(color, by_lightness));
}

KERNEL_END
