// Fresnel reflectance. `ior` is that of the far side over that of the near side.
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

// The squared cosine of the refracted ray; not positive under total internal reflection.
KERNEL_FN float refracted_cosine_squared(float cosine, float ior) {
  return 1.0f - fast_divide(1.0f - cosine * cosine, ior * ior);
}

KERNEL_FN float3 refracted_direction(float3 incoming, float3 normal, float ior) {
  const float cosine = dot(normal, incoming);
  return normal * (cosine / ior - safe_sqrt(refracted_cosine_squared(cosine, ior))) -
         incoming / ior;
}

KERNEL_FN float fresnel_dielectric(float cosine, float ior) {
  const float refracted_squared = refracted_cosine_squared(cosine, ior);
  if (refracted_squared <= 0.0f) {
    return 1.0f;
  }
  const float refracted = fast_sqrt(refracted_squared);
  const float across = fast_divide(cosine - ior * refracted, cosine + ior * refracted);
  const float along = fast_divide(ior * cosine - refracted, ior * cosine + refracted);
  return 0.5f * (across * across + along * along);
}

KERNEL_FN float f0_from_ior(float ior) {
  return square(fast_divide(ior - 1.0f, ior + 1.0f));
}

KERNEL_FN float ior_from_f0(float f0) {
  const float root = sqrt(clamp(f0, 0.0f, 0.99f));
  return (1.0f + root) / (1.0f - root);
}

// The cosine-weighted mean over the hemisphere. Its closed form has logarithms, and cancels near an
// index of one, so tools/fits/elementary.py fits a polynomial. The denser side's follows by
// reciprocity.
KERNEL_FN float fresnel_dielectric_mean(float ior) {
  const float x = fabs(ior - 1.0f) / (ior + 1.0f);
  const float sag = 0.4141f + x * (1.802f + x * (-2.846f + x * 2.271f));
  const float outside = x - x * (1.0f - x) * sag;
  return ior < 1.0f ? 1.0f - ior * ior * (1.0f - outside) : outside;
}

// Reflectance as a sum of four fixed curves of the cosine c. Tinted dielectrics, metals and plain
// colours are all of this form, and so are their sums: a half-metallic surface is still one lobe.
typedef struct {
  float3 flat;       // Times 1.
  float3 schlick;    // Times (1 - c)^5.
  float3 edge;       // Times -c (1 - c)^6: the dip of metals near 82 degrees.
  float3 dielectric; // Times fresnel_dielectric().
} Reflectance;

KERNEL_FN Reflectance flat_reflectance(float3 color) {
  Reflectance reflectance;
  reflectance.flat = color;
  reflectance.schlick = splat3(0.0f);
  reflectance.edge = splat3(0.0f);
  reflectance.dielectric = splat3(0.0f);
  return reflectance;
}

KERNEL_FN float3 reflectance_at(const Reflectance *reflectance, float cosine, float dielectric) {
  const float rest = 1.0f - cosine;
  const float fifth = square(square(rest)) * rest;
  return non_negative(reflectance->flat + reflectance->dielectric * dielectric +
                      (reflectance->schlick - reflectance->edge * (cosine * rest)) * fifth);
}

// The `edge` term that tints a metal's reflectance at c = 1/7: Kutz, Hasan and Edmondson 2021,
// "Novel aspects of the Adobe Standard Material".
KERNEL_FN float3 metal_edge_term(float3 f0, float3 tint) {
  const float rest = 6.0f / 7.0f;
  const float fifth = rest * rest * rest * rest * rest;
  return (f0 + (1.0f - f0) * fifth) * (1.0f - tint) * (7.0f / (fifth * rest));
}

// The `edge` term with which the reflectance there is `f82`.
KERNEL_FN float3 metal_edge_through(float3 f0, float3 f82) {
  const float rest = 6.0f / 7.0f;
  const float fifth = rest * rest * rest * rest * rest;
  return (f0 + (1.0f - f0) * fifth - f82) * (7.0f / (fifth * rest));
}

KERNEL_FN Reflectance metal_reflectance(float3 f0, float3 edge) {
  const Reflectance reflectance = {f0, 1.0f - f0, edge, splat3(0.0f)};
  return reflectance;
}

KERNEL_FN float3 metal_mean_reflectance(float3 f0, float3 edge) {
  return f0 + (1.0f - f0) * (1.0f / 21.0f) - edge * (1.0f / 126.0f);
}

KERNEL_END
