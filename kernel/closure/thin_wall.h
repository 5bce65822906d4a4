// A sheet of no thickness, whose two sides are one surface: glass that does not bend light, and
// diffuse matter that lets some through. After Kulla and Conty 2017, "Revisiting Physically Based
// Shading at Imageworks".
#pragma once

#include "kernel/closure/specular.h"

KERNEL_BEGIN

typedef struct {
  float3 reflected, transmitted;
  float alpha;         // Of the transmission, which two rough sides blur.
  bool is_transparent; // As in Cycles, a smooth sheet is that to all but the camera.
} ThinGlass;

// The glass's transmission tint is what one straight crossing leaves. The bounces between the two
// sides are a geometric series.
KERNEL_FN ThinGlass thin_glass(const SceneView *scene, const ShadingPoint *point, float3 normal,
                               float roughness, const Glass *glass) {
  SpecularView view = specular_view(scene, point);
  view.backfacing = false;
  const Glass clear = {splat3(1.0f), splat3(1.0f), glass->f0_tint, glass->ior, glass->film, false};
  MicrofacetLobe side = microfacet_lobe(normal, 0.0f);
  make_glass(scene, &side, view, clear, splat3(1.0f));
  const float cosine = saturate(dot(normal, point->incoming));
  const FacetResponse once = facet_response(scene, &side, cosine);
  const float depth = rsqrt(fmax(refracted_cosine_squared(cosine, glass->ior), 1e-8f));
  const float3 left = tint_at_depth(glass->transmission_tint, depth);
  const float3 echo = once.reflected * left;
  const float ior = glass->ior;
  ThinGlass sheet;
  sheet.transmitted = safe_divide3(once.transmitted * once.transmitted * left, 1.0f - echo * echo);
  sheet.reflected = once.reflected + sheet.transmitted * echo;
  sheet.alpha = saturate(square(saturate(roughness)) * fabs(ior - 0.5f) / ior *
                         safe_sqrt(3.4f * (ior - 1.0f) / ior));
  sheet.is_transparent = sheet.alpha < SINGULAR_ALPHA && (point->ray_kind & RAY_CAMERA) == 0;
  return sheet;
}

// Adds all but what is transparent.
KERNEL_FN void add_thin_glass(const SceneView *scene, const ShadingPoint *point, float3 normal,
                              float roughness, const Glass *glass, float3 weight,
                              Closures *closures) {
  const ThinGlass sheet = thin_glass(scene, point, normal, roughness, glass);
  const float cosine = dot(normal, point->incoming);
  MicrofacetLobe lobe = microfacet_lobe(normal, roughness);
  lobe.albedo = average(sheet.reflected * weight);
  lobe.reflectance.flat =
      sheet.reflected * weight *
      ggx_multiple_scattering(lobe_energy(scene, &lobe, cosine, true), saturate3(glass->f0_tint));
  closures_add_microfacet(scene, closures, &lobe);

  lobe.reflectance.flat = splat3(0.0f);
  lobe.alpha = sheet.alpha;
  lobe.optics.kind = OPTICS_THIN_WALL;
  lobe.albedo = sheet.is_transparent ? 0.0f : average(sheet.transmitted * weight);
  lobe.transmittance =
      sheet.transmitted * weight *
      ggx_multiple_scattering(lobe_energy(scene, &lobe, cosine, true), splat3(1.0f));
  closures_add_microfacet(scene, closures, &lobe);
}

// Splits a diffuse lobe between the two sides. An anisotropy of one sends all through.
KERNEL_FN void add_thin_subsurface(DiffuseLobe lobe, float anisotropy, Closures *closures) {
  const float3 color = lobe.color;
  const float through = saturate(0.5f + 0.5f * anisotropy);
  lobe.color = color * (1.0f - through);
  closures_add_diffuse(closures, lobe);
  lobe.kind = LOBE_TRANSLUCENT;
  lobe.normal = -lobe.normal;
  lobe.color = color * through;
  closures_add_diffuse(closures, lobe);
}

KERNEL_END
