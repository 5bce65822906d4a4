// The directional albedo of GGX lobes, from the tables that kernel/tools/make_ggx_tables.cpp
// computes, and the energy compensation that scales a lobe by it: Turquin 2019, "Practical Multiple
// Scattering Compensation for Microfacet Models".
#pragma once

#include "kernel/closure/fresnel.h"
#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

typedef struct {
  uint index;
  float fraction;
} TablePlace;

KERNEL_FN TablePlace table_place(float coordinate, uint size) {
  const float scaled = saturate(coordinate) * (float)(size - 1);
  TablePlace place;
  place.index = min((uint)scaled, size - 2);
  place.fraction = scaled - (float)place.index;
  return place;
}

KERNEL_FN float table_line(const SceneView *scene, uint start, TablePlace x) {
  return interpolate(FETCH(scene, ggx_tables, start + x.index),
                     FETCH(scene, ggx_tables, start + x.index + 1), x.fraction);
}

KERNEL_FN float table_plane(const SceneView *scene, uint start, uint size, TablePlace x,
                            TablePlace y) {
  const uint line = start + y.index * size;
  return interpolate(table_line(scene, line, x), table_line(scene, line + size, x), y.fraction);
}

typedef struct {
  float albedo;
  float mean_albedo;
} GgxEnergy;

// With this, ggx_multiple_scattering() is 1.
KERNEL_FN GgxEnergy ggx_nothing_lost(void) {
  const GgxEnergy energy = {1.0f, 1.0f};
  return energy;
}

KERNEL_FN GgxEnergy ggx_energy(const SceneView *scene, float roughness, float cosine) {
  const TablePlace x = table_place(roughness, GGX_ALBEDO_SIZE);
  const TablePlace y = table_place(cosine, GGX_ALBEDO_SIZE);
  GgxEnergy energy;
  energy.albedo = table_plane(scene, GGX_ALBEDO_TABLE, GGX_ALBEDO_SIZE, x, y);
  energy.mean_albedo = table_line(scene, GGX_MEAN_ALBEDO_TABLE, x);
  return energy;
}

// The factor that gives a lobe back the light that bounces between facets: Turquin 2019,
// "Practical multiple scattering compensation", with Kulla and Conty's colour term.
KERNEL_FN float3 ggx_multiple_scattering(GgxEnergy energy, float3 mean_reflectance) {
  const float3 tint = mean_reflectance * energy.mean_albedo /
                      (1.0f - mean_reflectance * (1.0f - energy.mean_albedo));
  return 1.0f + tint * ((1.0f - energy.albedo) / energy.albedo);
}

KERNEL_FN float table_cube(const SceneView *scene, uint start, float roughness, float cosine,
                           float f0) {
  const TablePlace x = table_place(roughness, GGX_FRESNEL_SIZE);
  const TablePlace y = table_place(cosine, GGX_FRESNEL_SIZE);
  const TablePlace z = table_place(fast_sqrt(fast_sqrt(f0)), GGX_FRESNEL_SIZE);
  const uint plane = start + z.index * GGX_PLANE_SIZE;
  return interpolate(table_plane(scene, plane, GGX_FRESNEL_SIZE, x, y),
                     table_plane(scene, plane + GGX_PLANE_SIZE, GGX_FRESNEL_SIZE, x, y),
                     z.fraction);
}

// See GGX_FRESNEL_TABLE.
KERNEL_FN float ggx_fresnel_rise(const SceneView *scene, float roughness, float cosine, float f0) {
  return table_cube(scene, GGX_FRESNEL_TABLE, roughness, cosine, f0);
}

// See GGX_SCHLICK_TABLE.
KERNEL_FN float ggx_schlick_rise(const SceneView *scene, float roughness, float cosine) {
  return table_plane(scene, GGX_SCHLICK_TABLE, GGX_ALBEDO_SIZE,
                     table_place(roughness, GGX_ALBEDO_SIZE), table_place(cosine, GGX_ALBEDO_SIZE));
}

KERNEL_FN GgxEnergy ggx_glass_energy(const SceneView *scene, float roughness, float cosine,
                                     float ior) {
  const uint inside = ior < 1.0f ? 1 : 0;
  const float f0 = f0_from_ior(ior);
  GgxEnergy energy;
  energy.albedo =
      table_cube(scene, GGX_GLASS_TABLE + inside * GGX_CUBE_SIZE, roughness, cosine, f0);
  energy.mean_albedo = table_plane(scene, GGX_MEAN_GLASS_TABLE + inside * GGX_PLANE_SIZE,
                                   GGX_FRESNEL_SIZE, table_place(roughness, GGX_FRESNEL_SIZE),
                                   table_place(fast_sqrt(fast_sqrt(f0)), GGX_FRESNEL_SIZE));
  return energy;
}

KERNEL_END
