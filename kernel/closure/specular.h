// Metals and dielectrics, as microfacet lobes. Each function sets a lobe's colours from its shape.
#pragma once

#include "kernel/closure/bsdf.h"
#include "kernel/closure/ggx_energy.h"

KERNEL_BEGIN

// What all specular lobes at a point depend on.
typedef struct {
  float3 incoming;
  bool backfacing;
  // Without caustics, a path that has just bounced diffusely does not go on in these ways.
  bool reflects, refracts;
} SpecularView;

KERNEL_FN SpecularView specular_view(const SceneView *scene, const ShadingPoint *point) {
  SpecularView view = {point->incoming, (point->flags & POINT_BACKFACING) != 0, true, true};
  if (HAS_FEATURE(scene, PATH_STATE) && (point->ray_kind & RAY_DIFFUSE) != 0) {
    view.reflects = scene->constants->integrator.reflective_caustics != 0;
    view.refracts = scene->constants->integrator.refractive_caustics != 0;
  }
  return view;
}

KERNEL_FN float3 corrected_normal(const SceneView *scene, const ShadingPoint *point,
                                  float3 normal) {
  if (HAS_FEATURE(scene, SURFACE_NODES) && !shader_has(scene, point, SHADER_BUMP_CORRECTION)) {
    return normal;
  }
  if (HAS_FEATURE(scene, CURVES) && is_on_curve(scene, point)) {
    return normal;
  }
  return specular_normal(normal, point->geometric_normal, point->incoming);
}

// Also notes it in the lobe.
KERNEL_FN GgxEnergy lobe_energy(const SceneView *scene, MicrofacetLobe *lobe, float cosine,
                                bool multiple_scattering) {
  const GgxEnergy energy =
      multiple_scattering ? ggx_energy(scene, fast_sqrt(lobe->alpha), cosine) : ggx_nothing_lost();
  lobe->single_scattering = energy.albedo;
  return energy;
}

// The aspect that the anisotropy of Principled and metallic BSDFs stands for.
KERNEL_FN float aspect_from(float anisotropy) {
  return sqrt(1.0f - 0.9f * saturate(anisotropy));
}

KERNEL_FN void make_metal(MicrofacetLobe *lobe, GgxEnergy energy, float cosine, float3 f0,
                          float3 edge, float weight) {
  const float3 scale =
      ggx_multiple_scattering(energy, saturate3(metal_mean_reflectance(f0, edge))) * weight;
  lobe->reflectance.flat = f0 * scale;
  lobe->reflectance.schlick = (1.0f - f0) * scale;
  lobe->reflectance.edge = edge * scale;
  // A black metal still reflects at the facets that are seen at a grazing angle.
  const float facing = average(reflectance_at(&lobe->reflectance, cosine, 0.0f)) * energy.albedo;
  lobe->albedo = fmax(facing, 0.01f * weight);
}

// Hands the colours of a lobe that make_metal() made over to `optics`.
KERNEL_FN void give_metal_optics(MicrofacetLobe *lobe, Optics optics) {
  lobe->reflectance = flat_reflectance(lobe->reflectance.flat + lobe->reflectance.schlick);
  lobe->optics = optics;
  lobe->albedo = fmax(lobe->albedo, 0.1f * average(lobe->reflectance.flat));
}

// A film needs the metal's index: Gulbrandsen 2014, "Artist Friendly Metallic Fresnel".
KERNEL_FN Optics tinted_metal_optics(float3 f0, float3 edge, ThinFilm film) {
  const Reflectance metal = metal_reflectance(f0, edge);
  const float3 r = fmin(f0, splat3(0.999f));
  const float3 highest = (1.0f + sqrt(r)) / (1.0f - sqrt(r));
  Optics optics;
  optics.color = saturate3(reflectance_at(&metal, 1.0f / 7.0f, 0.0f));
  optics.n = highest + ((1.0f - r) / (1.0f + r) - highest) * optics.color;
  const float3 over = optics.n + 1.0f;
  const float3 under = optics.n - 1.0f;
  optics.k = sqrt(non_negative((r * over * over - under * under) / (1.0f - r)));
  optics.film = film;
  optics.kind = OPTICS_TINTED_METAL;
  return optics;
}

KERNEL_FN Optics dielectric_optics(float ior, float3 f0, ThinFilm film) {
  const float true_f0 = f0_from_ior(ior);
  const Optics optics = {splat3(ior), splat3(0.0f), true_f0 > 1e-5f ? f0 / true_f0 : splat3(1.0f),
                         film, OPTICS_DIELECTRIC};
  return optics;
}

// Adds a layer that only reflects to the lobe, and returns the layer's albedo. Its reflectance is
// the true Fresnel curve, stretched to run from `f0` to white.
KERNEL_FN float3 add_dielectric_layer(const SceneView *scene, MicrofacetLobe *lobe,
                                      GgxEnergy energy, float cosine, float ior, float3 f0,
                                      ThinFilm film, float3 weight) {
  const float true_f0 = fmin(f0_from_ior(ior), 0.9999f);
  const float3 slope = (1.0f - f0) / (1.0f - true_f0);
  const float3 mean = f0 + slope * fmax(fresnel_dielectric_mean(ior) - true_f0, 0.0f);
  const float3 boost = ggx_multiple_scattering(energy, mean);
  lobe->ior = ior;
  float3 albedo =
      f0 + (1.0f - f0) * ggx_fresnel_rise(scene, fast_sqrt(lobe->alpha), cosine, true_f0);
  if (HAS_FEATURE(scene, RARE_CLOSURES) && film.thickness > THINNEST_FILM) {
    lobe->optics = dielectric_optics(ior, f0, film);
    lobe->reflectance = flat_reflectance(boost * weight);
    lobe->albedo = 0.01f * average(weight);
    albedo = optics_reflectance(lobe->optics, fmax(cosine, 0.0f));
  } else {
    lobe->reflectance.flat += (f0 - slope * true_f0) * boost * weight;
    lobe->reflectance.dielectric = slope * boost * weight;
  }
  albedo *= boost * energy.albedo;
  lobe->albedo += average(albedo * weight);
  return albedo;
}

// What is left of light after `depth` times the way that leaves `tint`.
KERNEL_FN float3 tint_at_depth(float3 tint, float depth) {
  tint = fmax(tint, splat3(1e-20f));
  return make_float3(fast_power(tint.x, depth), fast_power(tint.y, depth),
                     fast_power(tint.z, depth));
}

typedef struct {
  float3 reflection_tint, transmission_tint;
  float3 f0_tint;
  float ior;
  ThinFilm film;
  bool multiple_scattering;
} Glass;

KERNEL_FN void make_glass(const SceneView *scene, MicrofacetLobe *lobe, SpecularView view,
                          Glass glass, float3 weight) {
  lobe->ior = view.backfacing ? 1.0f / glass.ior : glass.ior;
  const float true_f0 = fmin(f0_from_ior(glass.ior), 0.9999f);
  const float3 f0 = saturate3(glass.f0_tint * true_f0);
  const float3 slope = (1.0f - f0) / (1.0f - true_f0);
  float3 reflected = weight * glass.reflection_tint * (view.reflects ? 1.0f : 0.0f);
  float3 transmitted = weight * glass.transmission_tint * (view.refracts ? 1.0f : 0.0f);
  if (HAS_FEATURE(scene, LAYERS) && glass.multiple_scattering && !passes_straight(lobe)) {
    const float cosine = dot(lobe->normal, view.incoming);
    const GgxEnergy energy = ggx_glass_energy(scene, fast_sqrt(lobe->alpha), cosine, lobe->ior);
    const float3 boost = ggx_multiple_scattering(energy, saturate3(glass.transmission_tint));
    lobe->single_scattering = energy.albedo;
    reflected *= boost;
    transmitted *= boost;
  }
  lobe->reflectance.flat = (f0 - slope * true_f0) * reflected;
  lobe->reflectance.dielectric = slope * reflected;
  lobe->transmittance = slope * transmitted;
  lobe->albedo = fmax(average(transmitted), 0.1f * average(reflected));
  if (HAS_FEATURE(scene, RARE_CLOSURES) && glass.film.thickness > THINNEST_FILM) {
    glass.film.ior /= view.backfacing ? glass.ior : 1.0f;
    lobe->optics = dielectric_optics(lobe->ior, f0, glass.film);
    lobe->reflectance = flat_reflectance(reflected);
    lobe->transmittance = transmitted;
  }
}

KERNEL_END
