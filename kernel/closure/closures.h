// Everything a shader says about one point.
#pragma once

#include "kernel/closure/diffuse.h"
#include "kernel/closure/hair/hair.h"
#include "kernel/closure/microfacet.h"
#include "kernel/closure/subsurface.h"
#include "kernel/geometry/shading_point.h"

KERNEL_BEGIN

// With one lobe of each kind every index is a constant, and the lobes live in registers.
#ifdef __OPENCL_C_VERSION__
enum { LOBE_CAPACITY = HAS_FEATURE(any_scene, MANY_LOBES) ? MAX_LOBES : 1 };
enum { HAIR_CAPACITY = HAS_FEATURE(any_scene, HAIR) && LOBE_CAPACITY > 1 ? MAX_HAIR_LOBES : 1 };
#else
enum { LOBE_CAPACITY = MAX_LOBES, HAIR_CAPACITY = MAX_HAIR_LOBES };
#endif
enum { SUBSURFACE_CAPACITY = LOBE_CAPACITY == 1 ? 1 : MAX_SUBSURFACE_LOBES };
#define LOBE_INDEX(index) (LOBE_CAPACITY == 1 ? 0 : (index))
#define FOR_EACH_LOBE(index, count)                                                                \
  for (uint index = 0; (index) < LOBE_CAPACITY && (index) < (count); (index)++)

// Fainter lobes are dropped.
#define MIN_LOBE_ALBEDO 1e-5f

typedef struct {
  float3 emission;
  float3 transparency;
  float3 surface_normal; // The shading normal, as the shader's displacement leaves it.
  // What the path's wavelength looks like, if a lobe depends on that; else zero.
  float3 spectral_color;
  float holdout;
  float lobe_albedo; // The sum over all lobes.
  uint diffuse_count;
  uint microfacet_count;
  uint subsurface_count;
  uint hair_count;
  DiffuseLobe diffuse[LOBE_CAPACITY];
  MicrofacetLobe microfacet[LOBE_CAPACITY];
  SubsurfaceLobe subsurface[SUBSURFACE_CAPACITY];
  HairLobe hair[HAIR_CAPACITY];
} Closures;

KERNEL_FN void closures_drop_lobes(Closures *closures) {
  closures->spectral_color = splat3(0.0f);
  closures->holdout = 0.0f;
  closures->lobe_albedo = 0.0f;
  closures->diffuse_count = 0;
  closures->microfacet_count = 0;
  closures->subsurface_count = 0;
  closures->hair_count = 0;
}

KERNEL_FN void closures_clear(Closures *closures) {
  closures->emission = splat3(0.0f);
  closures->transparency = splat3(0.0f);
  closures_drop_lobes(closures);
}

KERNEL_FN void closures_add_diffuse(Closures *closures, DiffuseLobe lobe) {
  if (average(lobe.color) > MIN_LOBE_ALBEDO && closures->diffuse_count < LOBE_CAPACITY) {
    closures->diffuse[LOBE_INDEX(closures->diffuse_count)] = lobe;
    closures->diffuse_count++;
    closures->lobe_albedo += average(lobe.color);
  }
}

KERNEL_FN void closures_add_microfacet(const SceneView *scene, Closures *closures,
                                       const MicrofacetLobe *lobe) {
  if (lobe->albedo > MIN_LOBE_ALBEDO && closures->microfacet_count < LOBE_CAPACITY) {
    // Member by member, so that programs without the rare ones do not write them to memory.
    MicrofacetLobe *added = &closures->microfacet[LOBE_INDEX(closures->microfacet_count)];
    added->normal = lobe->normal;
    added->reflectance = lobe->reflectance;
    added->transmittance = lobe->transmittance;
    added->alpha = lobe->alpha;
    added->ior = lobe->ior;
    added->albedo = lobe->albedo;
    if (HAS_FEATURE(scene, PASSES)) {
      added->single_scattering = lobe->single_scattering;
    }
    if (HAS_FEATURE(scene, RARE_CLOSURES)) {
      added->shape = lobe->shape;
      added->optics = lobe->optics;
    }
    closures->microfacet_count++;
    closures->lobe_albedo += lobe->albedo;
  }
}

KERNEL_FN void closures_add_hair(Closures *closures, const HairLobe *lobe) {
  if (average(lobe->weight) > MIN_LOBE_ALBEDO && closures->hair_count < HAIR_CAPACITY) {
    closures->hair[LOBE_INDEX(closures->hair_count)] = *lobe;
    closures->hair_count++;
    closures->lobe_albedo += average(lobe->weight);
  }
}

KERNEL_FN bool closures_have_hair(const SceneView *scene, const Closures *closures) {
  return HAS_FEATURE(scene, HAIR) && closures->hair_count > 0;
}

// As in Cycles, Burley's method is plain diffuse after a diffuse bounce. Any is on points and
// curves, which have no inside.
KERNEL_FN void closures_add_subsurface(const ShadingPoint *point, Closures *closures,
                                       SubsurfaceLobe lobe) {
  const bool simplified =
      closures->subsurface_count == SUBSURFACE_CAPACITY ||
      primitive_kind(point->primitive) == PRIMITIVE_POINT ||
      primitive_kind(point->primitive) == PRIMITIVE_SEGMENT ||
      (lobe.method == SUBSURFACE_BURLEY && (point->ray_kind & RAY_AFTER_DIFFUSE) != 0);
  const float most = simplified ? 0.0f : 1.0f;
  const float3 deep = make_float3(lobe.radius.x >= MIN_SUBSURFACE_RADIUS ? most : 0.0f,
                                  lobe.radius.y >= MIN_SUBSURFACE_RADIUS ? most : 0.0f,
                                  lobe.radius.z >= MIN_SUBSURFACE_RADIUS ? most : 0.0f);
  closures_add_diffuse(closures, diffuse_lobe(lobe.normal, lobe.color * (1.0f - deep)));
  lobe.color *= deep;
  lobe.radius = fmin(lobe.radius, splat3(1e15f)) * deep;
  if (!simplified && average(lobe.color) > MIN_LOBE_ALBEDO) {
    closures->subsurface[LOBE_INDEX(closures->subsurface_count)] = lobe;
    closures->subsurface_count++;
    closures->lobe_albedo += average(lobe.color);
  }
}

// Whether sampling a light can give anything.
KERNEL_FN bool closures_are_rough(const Closures *closures) {
  bool rough = closures->diffuse_count + closures->hair_count > 0;
  FOR_EACH_LOBE (i, closures->microfacet_count) {
    rough = rough || closures->microfacet[LOBE_INDEX(i)].alpha >= SINGULAR_ALPHA;
  }
  return rough;
}

// Whether light from behind the surface counts.
KERNEL_FN bool closures_transmit(const SceneView *scene, const Closures *closures) {
  bool transmit = closures_have_hair(scene, closures);
  FOR_EACH_LOBE (i, closures->microfacet_count) {
    transmit = transmit || !is_zero(closures->microfacet[LOBE_INDEX(i)].transmittance);
  }
  FOR_EACH_LOBE (i, closures->diffuse_count) {
    transmit =
        transmit || diffuse_event(scene, &closures->diffuse[LOBE_INDEX(i)]) == SCATTER_TRANSLUCENT;
  }
  return transmit;
}

// As the passes count it: with ray portals.
KERNEL_FN float3 closures_transparency(const SceneView *scene, const Closures *closures) {
  float3 sum = closures->transparency;
  if (HAS_FEATURE(scene, SPECIAL_TRANSMISSION)) {
    FOR_EACH_LOBE (i, closures->diffuse_count) {
      const DiffuseLobe *lobe = &closures->diffuse[LOBE_INDEX(i)];
      sum += is_portal(scene, lobe) ? lobe->color : splat3(0.0f);
    }
  }
  return sum;
}

KERNEL_FN float closures_albedo(const Closures *closures) {
  return closures->lobe_albedo + average(closures->transparency);
}

KERNEL_END
