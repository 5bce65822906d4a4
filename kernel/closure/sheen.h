// The sheen of fibres, as a linearly transformed cosine: Zeltner, Burley and Chiang 2022,
// "Practical Multiple-Scattering Sheen Using Linearly Transformed Cosines". `first` scales the lobe
// and `second` shears it. The paper tabulates those and the albedo; here they are smooth functions,
// which tools/fits/sheen.py fits to Cycles' renders.
#pragma once

#include "kernel/closure/broad_lobe.h"
#include "kernel/sampling/warp.h"

KERNEL_BEGIN

KERNEL_FN float sheen_albedo(float c, float r) {
  const float steepness = (c + 0.0252f) / (r + 0.2113f * c);
  const float level = 0.2547f + r * (0.4055f - r * 0.4174f);
  const float slope = 0.558f + r * (0.09238f + r * 0.2007f);
  const float bend = 2.101f + r * (-1.394f - r * 0.5405f);
  return exp(-level - steepness * (slope + steepness * bend));
}

// Returns the albedo, by which it scales the colour.
KERNEL_FN float make_sheen(DiffuseLobe *lobe, float roughness, float3 incoming) {
  const float r = clamp(roughness, 0.01f, 1.0f);
  const float c = saturate(dot(lobe->normal, incoming));
  const float albedo = sheen_albedo(c, r);
  lobe->kind = LOBE_SHEEN;
  lobe->color *= albedo;
  lobe->first = (0.009855f + r * (0.0949f + r * 0.6736f + c * (4.868f - r * r * 1.582f))) /
                (1.0f + c * 3.593f);
  const float lean =
      (r * (r * (0.1056f + r * (0.6245f + c * 0.7754f)) - c * 0.4912f) + c * c * 0.1828f) /
      (r * r + c * 0.4874f);
  lobe->second = sqrt(1.0f - c) * (r - 1.0f) * lean;
  return albedo;
}

KERNEL_FN float sheen_density(const DiffuseLobe *lobe, float3 incoming, float3 outgoing) {
  const float3 out = basis_to_local(basis_along(lobe->normal, incoming), outgoing);
  const float3 upright =
      make_float3(lobe->first * out.x + lobe->second * out.z, lobe->first * out.y, out.z);
  return fmax(out.z, 0.0f) * INVERSE_PI * square(lobe->first / length_squared(upright));
}

KERNEL_FN float3 sheen_direction(const DiffuseLobe *lobe, float3 incoming, float u, float v) {
  const float2 disc = sample_disc(u, v);
  const float height = safe_sqrt(1.0f - disc.x * disc.x - disc.y * disc.y);
  const float3 out = make_float3(disc.x - lobe->second * height, disc.y, lobe->first * height);
  return basis_to_world(basis_along(lobe->normal, incoming), normalize(out));
}

// The older sheen: Ashikhmin, Premoze and Shirley 2000, "A Microfacet-based BRDF Generator".
// `first` is the roughness. Includes the cosine.
KERNEL_FN float velvet_value(const DiffuseLobe *lobe, float3 incoming, float3 outgoing) {
  const float3 facet = normalize_or(incoming + outgoing, lobe->normal);
  const float cosine_in = dot(lobe->normal, incoming);
  const float cosine_out = dot(lobe->normal, outgoing);
  const float up = dot(lobe->normal, facet);
  const float sine_squared = 1.0f - up * up;
  if (cosine_in <= 0.0f || cosine_out <= 0.0f || sine_squared < 2e-5f) {
    return 0.0f;
  }
  const float spread = square(fmax(lobe->first, 0.01f)) * sine_squared;
  const float density = exp(-up * up / spread) * INVERSE_PI / (spread * sine_squared);
  const float seen = 2.0f * up * fmin(cosine_in, cosine_out) / fmax(dot(facet, incoming), 1e-5f);
  return 0.25f * density * fmin(seen, 1.0f) / cosine_in;
}

KERNEL_END
