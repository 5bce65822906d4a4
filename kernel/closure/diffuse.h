// The lobes without microfacets: Lambertian reflection, and its rarer relatives.
#pragma once

#include "kernel/closure/ggx.h"
#include "kernel/closure/oren_nayar.h"
#include "kernel/closure/sheen.h"
#include "kernel/closure/toon.h"
#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

KERNEL_FN bool is_toon(const DiffuseLobe *lobe) {
  return lobe->kind == LOBE_TOON || lobe->kind == LOBE_GLOSSY_TOON;
}

KERNEL_FN uint diffuse_event(const SceneView *scene, const DiffuseLobe *lobe) {
  if (HAS_FEATURE(scene, RARE_CLOSURES) && lobe->kind == LOBE_TRANSLUCENT) {
    return SCATTER_TRANSLUCENT;
  }
  if (HAS_FEATURE(scene, RARE_CLOSURES) && lobe->kind == LOBE_GLOSSY_TOON) {
    return SCATTER_GLOSSY;
  }
  return SCATTER_DIFFUSE;
}

KERNEL_FN bool is_portal(const SceneView *scene, const DiffuseLobe *lobe) {
  return HAS_FEATURE(scene, SPECIAL_TRANSMISSION) && lobe->kind == LOBE_PORTAL;
}

// A translucent lobe's normal points to the far side. That of a thin wall may be rough.
KERNEL_FN BsdfValue diffuse_evaluate(const SceneView *scene, const DiffuseLobe *lobe,
                                     float3 incoming, float3 outgoing) {
  BsdfValue result;
  result.pdf = fmax(dot(lobe->normal, outgoing), 0.0f) * INVERSE_PI;
  if (HAS_FEATURE(scene, LAYERS) && lobe->kind == LOBE_SHEEN) {
    result.pdf = sheen_density(lobe, incoming, outgoing);
  }
  result.value = lobe->color * result.pdf;
  if (HAS_FEATURE(scene, RARE_CLOSURES)) {
    if (lobe->kind == LOBE_OREN_NAYAR) {
      result.value *= oren_nayar_factor(lobe, incoming, outgoing);
    } else if (lobe->kind == LOBE_VELVET) {
      result.value = lobe->color * velvet_value(lobe, incoming, outgoing);
      result.pdf = result.pdf > 0.0f ? cone_pdf(1.0f) : 0.0f;
    } else if (is_toon(lobe)) {
      result = toon_evaluate(lobe, incoming, outgoing);
    }
  }
  if (HAS_FEATURE(scene, SPECIAL_TRANSMISSION)) {
    if (lobe->kind == LOBE_PORTAL) {
      result = no_bsdf_value();
    } else if (lobe->kind == LOBE_TRANSLUCENT && lobe->first > 0.0f) {
      result.value *= oren_nayar_factor(lobe, -mirror(incoming, lobe->normal), outgoing);
    }
  }
  return result;
}

KERNEL_FN BsdfSample diffuse_sample(const SceneView *scene, const DiffuseLobe *lobe,
                                    float3 incoming, float u, float v) {
  BsdfSample sample = no_bsdf_sample();
  sample.direction = sample_cosine_hemisphere(lobe->normal, u, v);
  sample.kind = diffuse_event(scene, lobe);
  if (HAS_FEATURE(scene, LAYERS) && lobe->kind == LOBE_SHEEN) {
    sample.direction = sheen_direction(lobe, incoming, u, v);
  }
  if (HAS_FEATURE(scene, RARE_CLOSURES) && (is_toon(lobe) || lobe->kind == LOBE_VELVET)) {
    const float versine = is_toon(lobe) ? toon_versine(lobe) : 1.0f;
    sample.direction = sample_cone(toon_axis(lobe, incoming), versine, u, v);
  }
  return sample;
}

// A bumped surface gets no light from under its smooth horizon. With `soften`, the light fades out
// before that: by Conty Estevez, Lecocq and Stein 2019, "A Microfacet-Based Shadowing Function to
// Solve the Bump Terminator Problem", or by the cubic of Chiang, Li and Burley 2019, "Taming the
// Shadow Terminator".
KERNEL_FN float bump_shadowing(float3 smooth_normal, float3 normal, float3 outgoing, bool soften,
                               bool by_cubic) {
  const float height = dot(smooth_normal, outgoing);
  const float tilt = dot(smooth_normal, normal);
  if (height * tilt * dot(normal, outgoing) < 0.0f) {
    return 0.0f;
  }
  if (soften && by_cubic) {
    const float lit = fmin(safe_divide(height, tilt * dot(normal, outgoing)), 1.0f);
    return lit * (1.0f + lit * (1.0f - lit));
  }
  const float tangent_squared = 1.0f / fmax(tilt * tilt, 1e-8f) - 1.0f;
  return soften ? 1.0f / (1.0f + ggx_lambda(sqrt(saturate(0.125f * tangent_squared)), height))
                : 1.0f;
}

KERNEL_END
