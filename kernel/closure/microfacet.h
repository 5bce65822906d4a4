// Reflection and refraction by GGX microfacets: Walter et al. 2007. As in Cycles, radiance is not
// scaled by the squared ratio of the indices on refraction.
#pragma once

#include "kernel/closure/fresnel.h"
#include "kernel/closure/ggx.h"
#include "kernel/closure/lobe.h"

KERNEL_BEGIN

// Below this a lobe is a perfect mirror, or perfectly clear.
#define SINGULAR_ALPHA 1.4e-5f

typedef struct {
  float3 normal;
  Reflectance reflectance;
  float3 transmittance; // Times 1 - fresnel_dielectric().
  float alpha;
  float ior;
  float albedo; // A rough estimate, by which lobes are picked.
} MicrofacetLobe;

KERNEL_FN MicrofacetLobe microfacet_lobe(float3 normal, float roughness) {
  MicrofacetLobe lobe;
  lobe.normal = normal;
  lobe.reflectance = flat_reflectance(splat3(0.0f));
  lobe.transmittance = splat3(0.0f);
  lobe.alpha = square(saturate(roughness));
  lobe.ior = 1.0f;
  lobe.albedo = 0.0f;
  return lobe;
}

// What one facet does with light.
typedef struct {
  float3 reflected;
  float3 transmitted;
  float reflection_probability;
} FacetResponse;

KERNEL_FN FacetResponse facet_response(const MicrofacetLobe *lobe, float cosine) {
  const float dielectric = fresnel_dielectric(cosine, lobe->ior);
  FacetResponse response;
  response.reflected = reflectance_at(&lobe->reflectance, cosine, dielectric);
  response.transmitted = lobe->transmittance * (1.0f - dielectric);
  const float reflected = average(response.reflected);
  const float transmitted = average(response.transmitted);
  response.reflection_probability =
      transmitted > 0.0f ? reflected / (reflected + transmitted) : 1.0f;
  return response;
}

KERNEL_FN BsdfValue microfacet_evaluate(const MicrofacetLobe *lobe, float3 incoming,
                                        float3 outgoing) {
  const float cosine_in = dot(lobe->normal, incoming);
  const float cosine_out = dot(lobe->normal, outgoing);
  const bool refracts = cosine_out < 0.0f;
  if (lobe->alpha < SINGULAR_ALPHA || cosine_in <= 0.0f ||
      (refracts && is_zero(lobe->transmittance))) {
    return no_bsdf_value();
  }
  const float3 halfway = incoming + outgoing * (refracts ? lobe->ior : 1.0f);
  const float inverse_length = rsqrt(fmax(norm_squared(halfway), 1e-20f));
  const float3 facet = halfway * copysign(inverse_length, dot(halfway, lobe->normal));
  const float facet_in = dot(facet, incoming);
  const float facet_out = dot(facet, outgoing);
  if (facet_in <= 0.0f || (facet_out < 0.0f) != refracts) {
    return no_bsdf_value();
  }

  const float jacobian =
      refracts ? square(lobe->ior * inverse_length) * facet_in * -facet_out : 0.25f;
  const float common = ggx_density(lobe->alpha, lobe->normal, facet) * jacobian / cosine_in;
  const float masking = 1.0f + ggx_lambda(lobe->alpha, cosine_in);
  const FacetResponse response = facet_response(lobe, facet_in);
  const float chance = response.reflection_probability;
  BsdfValue result;
  result.value = (refracts ? response.transmitted : response.reflected) *
                 (common / (masking + ggx_lambda(lobe->alpha, cosine_out)));
  result.pdf = (refracts ? 1.0f - chance : chance) * common / masking;
  return result;
}

// Sets the weight only if the sample is singular. random.z chooses between reflection and
// refraction.
KERNEL_FN BsdfSample microfacet_sample(const MicrofacetLobe *lobe, float3 incoming, float3 random) {
  BsdfSample sample = no_bsdf_sample();
  if (dot(lobe->normal, incoming) <= 0.0f) {
    return sample;
  }
  sample.singular = lobe->alpha < SINGULAR_ALPHA;
  const float3 facet =
      sample.singular ? lobe->normal
                      : ggx_sample_facet(lobe->alpha, lobe->normal, incoming, random.x, random.y);
  const float cosine = dot(facet, incoming);
  const FacetResponse response = facet_response(lobe, cosine);
  const bool refracts = random.z >= response.reflection_probability;
  if (refracts) {
    const float refracted = safe_sqrt(refracted_cosine_squared(cosine, lobe->ior));
    sample.direction = facet * (cosine / lobe->ior - refracted) - incoming / lobe->ior;
    sample.weight = response.transmitted / (1.0f - response.reflection_probability);
  } else {
    sample.direction = mirror(incoming, facet);
    sample.weight = response.reflected / response.reflection_probability;
  }
  if ((dot(lobe->normal, sample.direction) < 0.0f) == refracts) {
    sample.kind = refracts ? SCATTER_TRANSMISSION : SCATTER_GLOSSY;
  }
  return sample;
}

// Turns `normal` towards the geometric normal just enough for the mirror direction to stay above
// the surface. Otherwise smooth and bumped mirrors are black at grazing angles.
KERNEL_FN float3 specular_normal(float3 normal, float3 geometric_normal, float3 incoming) {
  const float up = dot(incoming, geometric_normal);
  const float least = fmin(0.9f * up, 0.01f);
  if (dot(mirror(incoming, normal), geometric_normal) >= least) {
    return normal;
  }
  // For a normal tilted by a towards `side`, the mirror direction's height is
  // along * sin(2a) + up * cos(2a).
  const float3 side =
      unit_or(normal - geometric_normal * dot(normal, geometric_normal), splat3(0.0f));
  const float along = dot(incoming, side);
  const float reach = along * along + up * up;
  const float cosine = safe_divide(up * least - along * safe_sqrt(reach - least * least), reach);
  const float3 tilted =
      side * safe_sqrt(1.0f - cosine) + geometric_normal * safe_sqrt(1.0f + cosine);
  return unit_or(tilted, geometric_normal);
}

KERNEL_END
