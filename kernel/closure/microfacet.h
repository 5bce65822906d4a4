// Reflection and refraction by microfacets: Walter et al. 2007. As in Cycles, radiance is not
// scaled by the squared ratio of the indices on refraction.
#pragma once

#include "kernel/closure/facet_shape.h"
#include "kernel/closure/lobe.h"
#include "kernel/closure/optics.h"
#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

// Below this a lobe is a perfect mirror, or perfectly clear.
#define SINGULAR_ALPHA 1.4e-5f

typedef struct {
  float3 normal;
  Reflectance reflectance;
  float3 transmittance; // Times 1 - fresnel_dielectric().
  float alpha;          // The geometric mean, if the shape has two.
  float ior;
  float albedo; // A rough estimate, by which lobes are picked.
  // Only with FEATURE_PASSES. The albedo of white facets, if the colours make up for it; else one.
  float single_scattering;
  // Only with FEATURE_RARE_CLOSURES. The optics' reflectance is multiplied by reflectance.flat.
  FacetShape shape;
  Optics optics;
} MicrofacetLobe;

KERNEL_FN MicrofacetLobe microfacet_lobe(float3 normal, float roughness) {
  MicrofacetLobe lobe;
  lobe.normal = normal;
  lobe.reflectance = flat_reflectance(splat3(0.0f));
  lobe.transmittance = splat3(0.0f);
  lobe.alpha = square(saturate(roughness));
  lobe.ior = 1.0f;
  lobe.albedo = 0.0f;
  lobe.single_scattering = 1.0f;
  const FacetShape round = {splat3(0.0f), 0.0f, 0.0f, SHAPE_ROUND_GGX};
  const Optics none = {splat3(0.0f), splat3(0.0f), splat3(0.0f), {0.0f, 0.0f}, OPTICS_NONE};
  lobe.shape = round;
  lobe.optics = none;
  return lobe;
}

// `aspect` is the square root of alpha_y / alpha_x, and `turns` turn the tangent about the normal.
KERNEL_FN void microfacet_set_shape(MicrofacetLobe *lobe, uint kind, float aspect, float3 tangent,
                                    float turns) {
  if (aspect == 1.0f && kind <= SHAPE_GGX) {
    return;
  }
  const float least = kind == SHAPE_ASHIKHMIN_SHIRLEY ? 1e-4f : 1e-7f;
  const float2 turn = unit_circle(turns);
  lobe->shape.kind = max(kind, (uint)SHAPE_GGX);
  lobe->shape.tangent = tangent * turn.x + cross(lobe->normal, tangent) * turn.y;
  lobe->shape.alpha_x = clamp(lobe->alpha / aspect, least, 1.0f);
  lobe->shape.alpha_y = clamp(lobe->alpha * aspect, least, 1.0f);
  lobe->alpha = sqrt(lobe->shape.alpha_x * lobe->shape.alpha_y);
}

KERNEL_FN void microfacet_blur(MicrofacetLobe *lobe, float min_alpha) {
  lobe->alpha = fmax(lobe->alpha, min_alpha);
  lobe->shape.alpha_x = fmax(lobe->shape.alpha_x, min_alpha);
  lobe->shape.alpha_y = fmax(lobe->shape.alpha_y, min_alpha);
}

// With no change of index light goes straight on, however rough the surface.
KERNEL_FN bool passes_straight(const MicrofacetLobe *lobe) {
  return fabs(lobe->ior - 1.0f) < 1e-4f;
}

// What one facet does with light.
typedef struct {
  float3 reflected;
  float3 transmitted;
  float reflection_probability;
} FacetResponse;

KERNEL_FN FacetResponse facet_response(const SceneView *scene, const MicrofacetLobe *lobe,
                                       float cosine) {
  const float dielectric = fresnel_dielectric(cosine, lobe->ior);
  FacetResponse response;
  response.reflected = reflectance_at(&lobe->reflectance, cosine, dielectric);
  response.transmitted = lobe->transmittance * (1.0f - dielectric);
  if (HAS_FEATURE(scene, RARE_CLOSURES) && lobe->optics.kind != OPTICS_NONE) {
    const float3 share = lobe->optics.kind <= OPTICS_THIN_WALL
                             ? splat3(dielectric < 1.0f || passes_straight(lobe) ? 0.0f : 1.0f)
                             : optics_reflectance(lobe->optics, cosine);
    response.reflected = lobe->reflectance.flat * share;
    response.transmitted = lobe->transmittance * non_negative(1.0f - share);
  }
  const float reflected = average(response.reflected);
  const float transmitted = average(response.transmitted);
  response.reflection_probability =
      transmitted > 0.0f ? reflected / (reflected + transmitted) : 1.0f;
  return response;
}

KERNEL_FN bool is_thin_wall(const SceneView *scene, const MicrofacetLobe *lobe) {
  return HAS_FEATURE(scene, SPECIAL_TRANSMISSION) && lobe->optics.kind == OPTICS_THIN_WALL;
}

KERNEL_FN BsdfValue thin_wall_evaluate(const MicrofacetLobe *lobe, float3 incoming,
                                       float3 outgoing) {
  const float cosine_in = dot(lobe->normal, incoming);
  const float cosine_out = -dot(lobe->normal, outgoing);
  BsdfValue result = no_bsdf_value();
  if (lobe->alpha >= SINGULAR_ALPHA && fmin(cosine_in, cosine_out) > 0.0f) {
    const float3 facet = normalize(incoming - mirror(outgoing, lobe->normal));
    const FacetTerms terms =
        smith_terms(0.25f * ggx_density(lobe->alpha, lobe->normal, facet), cosine_in,
                    ggx_lambda(lobe->alpha, cosine_in), ggx_lambda(lobe->alpha, cosine_out));
    result.value = lobe->transmittance * terms.value;
    result.pdf = terms.pdf;
  }
  return result;
}

// Cycles' light samples are `lenient`: they also refract at a facet that has both directions on one
// side, which no bounce does. That brightens rough glass where it is lit from the side.
KERNEL_FN BsdfValue microfacet_evaluate(const SceneView *scene, const MicrofacetLobe *lobe,
                                        float3 incoming, float3 outgoing, bool lenient) {
  if (HAS_FEATURE(scene, SPECIAL_TRANSMISSION) && is_thin_wall(scene, lobe)) {
    return thin_wall_evaluate(lobe, incoming, outgoing);
  }
  const float cosine_in = dot(lobe->normal, incoming);
  const float cosine_out = dot(lobe->normal, outgoing);
  const bool refracts = cosine_out < 0.0f;
  if (lobe->alpha < SINGULAR_ALPHA || cosine_in <= 0.0f ||
      (refracts && (is_zero(lobe->transmittance) || passes_straight(lobe)))) {
    return no_bsdf_value();
  }
  const float3 halfway = incoming + outgoing * (refracts ? lobe->ior : 1.0f);
  const float inverse_length = rsqrt(fmax(length_squared(halfway), 1e-20f));
  const float3 facet = halfway * copysign(inverse_length, dot(halfway, lobe->normal));
  const float signed_in = dot(facet, incoming);
  const float facet_out = dot(facet, outgoing);
  if ((signed_in <= 0.0f || (facet_out < 0.0f) != refracts) && !(lenient && refracts)) {
    return no_bsdf_value();
  }
  const float facet_in = fabs(signed_in);

  const float jacobian =
      refracts ? square(lobe->ior * inverse_length) * facet_in * fabs(facet_out) : 0.25f;
  FacetTerms terms =
      smith_terms(ggx_density(lobe->alpha, lobe->normal, facet), cosine_in,
                  ggx_lambda(lobe->alpha, cosine_in), ggx_lambda(lobe->alpha, cosine_out));
  if (HAS_FEATURE(scene, RARE_CLOSURES) && lobe->shape.kind != SHAPE_ROUND_GGX) {
    terms = shape_terms(lobe->shape, lobe->normal, incoming, outgoing, facet);
  }
  const FacetResponse response = facet_response(scene, lobe, facet_in);
  const float chance = response.reflection_probability;
  BsdfValue result;
  result.value = (refracts ? response.transmitted : response.reflected) * (terms.value * jacobian);
  result.pdf = (refracts ? 1.0f - chance : chance) * terms.pdf * jacobian;
  return result;
}

// Sets the weight only if the sample is singular. random.z chooses between reflection and
// refraction.
KERNEL_FN BsdfSample microfacet_sample(const SceneView *scene, const MicrofacetLobe *lobe,
                                       float3 incoming, float3 random) {
  BsdfSample sample = no_bsdf_sample();
  if (dot(lobe->normal, incoming) <= 0.0f) {
    return sample;
  }
  sample.singular = lobe->alpha < SINGULAR_ALPHA;
  float3 facet = lobe->normal;
  if (HAS_FEATURE(scene, RARE_CLOSURES) && !sample.singular &&
      lobe->shape.kind != SHAPE_ROUND_GGX) {
    facet = shape_sample_facet(lobe->shape, lobe->normal, incoming, random.x, random.y);
  } else if (!sample.singular) {
    facet = ggx_sample_facet(lobe->alpha, lobe->normal, incoming, random.x, random.y);
  }
  const float cosine = dot(facet, incoming);
  const FacetResponse response = facet_response(scene, lobe, cosine);
  const bool refracts = random.z >= response.reflection_probability;
  sample.alpha = lobe->alpha;
  if (HAS_FEATURE(scene, SPECIAL_TRANSMISSION) && is_thin_wall(scene, lobe)) {
    sample.direction = sample.singular ? -incoming : -mirror(mirror(incoming, facet), lobe->normal);
    sample.weight = lobe->transmittance;
  } else if (refracts) {
    sample.singular = sample.singular || passes_straight(lobe);
    sample.direction = refracted_direction(incoming, facet, lobe->ior);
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
      normalize_or(normal - geometric_normal * dot(normal, geometric_normal), splat3(0.0f));
  const float along = dot(incoming, side);
  const float reach = along * along + up * up;
  const float cosine = safe_divide(up * least - along * safe_sqrt(reach - least * least), reach);
  const float3 tilted =
      side * safe_sqrt(1.0f - cosine) + geometric_normal * safe_sqrt(1.0f + cosine);
  return normalize_or(tilted, geometric_normal);
}

KERNEL_END
