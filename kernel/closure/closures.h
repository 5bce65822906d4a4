// Everything a shader says about one point, and the BSDF that its lobes add up to.
#pragma once

#include "kernel/closure/diffuse.h"
#include "kernel/closure/microfacet.h"
#include "kernel/layout/features.h"
#include "kernel/layout/shading.h"

KERNEL_BEGIN

// With one lobe of each kind every index is a constant, and the lobes live in registers.
#ifdef __OPENCL_C_VERSION__
enum { LOBE_CAPACITY = (KERNEL_FEATURES & FEATURE_MANY_LOBES) != 0 ? MAX_LOBES : 1 };
#else
enum { LOBE_CAPACITY = MAX_LOBES };
#endif
#define LOBE_INDEX(index) (LOBE_CAPACITY == 1 ? 0 : (index))
#define FOR_EACH_LOBE(index, count)                                                                \
  for (uint index = 0; (index) < LOBE_CAPACITY && (index) < (count); (index)++)

// Fainter lobes are dropped.
#define LEAST_LOBE_ALBEDO 1e-5f

typedef struct {
  float3 emission;
  float3 transparency;
  float lobe_albedo; // The sum over all lobes.
  uint diffuse_count;
  uint microfacet_count;
  DiffuseLobe diffuse[LOBE_CAPACITY];
  MicrofacetLobe microfacet[LOBE_CAPACITY];
} Closures;

KERNEL_FN void closures_clear(Closures *closures) {
  closures->emission = splat3(0.0f);
  closures->transparency = splat3(0.0f);
  closures->lobe_albedo = 0.0f;
  closures->diffuse_count = 0;
  closures->microfacet_count = 0;
}

KERNEL_FN void closures_add_diffuse(Closures *closures, float3 normal, float3 color) {
  if (average(color) > LEAST_LOBE_ALBEDO && closures->diffuse_count < LOBE_CAPACITY) {
    closures->diffuse[LOBE_INDEX(closures->diffuse_count)].normal = normal;
    closures->diffuse[LOBE_INDEX(closures->diffuse_count)].color = color;
    closures->diffuse_count++;
    closures->lobe_albedo += average(color);
  }
}

KERNEL_FN void closures_add_microfacet(Closures *closures, const MicrofacetLobe *lobe) {
  if (lobe->albedo > LEAST_LOBE_ALBEDO && closures->microfacet_count < LOBE_CAPACITY) {
    closures->microfacet[LOBE_INDEX(closures->microfacet_count)] = *lobe;
    closures->microfacet_count++;
    closures->lobe_albedo += lobe->albedo;
  }
}

// Whether sampling a light can give anything.
KERNEL_FN bool closures_are_rough(const Closures *closures) {
  bool rough = closures->diffuse_count > 0;
  FOR_EACH_LOBE (i, closures->microfacet_count) {
    rough = rough || closures->microfacet[LOBE_INDEX(i)].alpha >= SINGULAR_ALPHA;
  }
  return rough;
}

KERNEL_FN float closures_albedo(const Closures *closures) {
  return closures->lobe_albedo + average(closures->transparency);
}

// The sum of all lobes but the singular, and the density with which bsdf_sample() finds them.
KERNEL_FN BsdfValue bsdf_evaluate(const Closures *closures, float3 incoming, float3 outgoing) {
  BsdfValue sum = no_bsdf_value();
  FOR_EACH_LOBE (i, closures->diffuse_count) {
    const DiffuseLobe *lobe = &closures->diffuse[LOBE_INDEX(i)];
    const BsdfValue part = diffuse_evaluate(lobe, outgoing);
    sum.value += part.value;
    sum.pdf += part.pdf * average(lobe->color);
  }
  FOR_EACH_LOBE (i, closures->microfacet_count) {
    const MicrofacetLobe *lobe = &closures->microfacet[LOBE_INDEX(i)];
    const BsdfValue part = microfacet_evaluate(lobe, incoming, outgoing);
    sum.value += part.value;
    sum.pdf += part.pdf * lobe->albedo;
  }
  sum.pdf = safe_divide(sum.pdf, closures_albedo(closures));
  return sum;
}

// Picks one lobe by its albedo and samples it. Only a singular sample gets its weight.
KERNEL_FN BsdfSample sample_one_lobe(const Closures *closures, float3 incoming, float3 random) {
  const float total = closures_albedo(closures);
  float rest = random.z * total;
  uint picked = NO_INDEX;
  FOR_EACH_LOBE (i, closures->microfacet_count) {
    const float albedo = closures->microfacet[LOBE_INDEX(i)].albedo;
    if (rest < albedo) {
      picked = i;
      break;
    }
    rest -= albedo;
  }
  if (picked != NO_INDEX) {
    const MicrofacetLobe *lobe = &closures->microfacet[LOBE_INDEX(picked)];
    random.z = fmin(rest / lobe->albedo, BELOW_ONE);
    BsdfSample sample = microfacet_sample(lobe, incoming, random);
    sample.weight *= total / lobe->albedo;
    return sample;
  }

  const float transparency = average(closures->transparency);
  if (rest < transparency) {
    BsdfSample sample = no_bsdf_sample();
    sample.direction = -incoming;
    sample.kind = SCATTER_TRANSPARENT;
    sample.singular = true;
    sample.weight = closures->transparency * (total / transparency);
    return sample;
  }
  rest -= transparency;

  FOR_EACH_LOBE (i, closures->diffuse_count) {
    picked = rest >= 0.0f ? i : picked;
    rest -= average(closures->diffuse[LOBE_INDEX(i)].color);
  }
  if (picked == NO_INDEX) {
    return no_bsdf_sample();
  }
  return diffuse_sample(&closures->diffuse[LOBE_INDEX(picked)], random.x, random.y);
}

// Shading normals can send a direction to the wrong side of the real surface; such a sample fails.
KERNEL_FN BsdfSample bsdf_sample(const Closures *closures, float3 geometric_normal, float3 incoming,
                                 float3 random) {
  BsdfSample sample = sample_one_lobe(closures, incoming, random);
  const bool crosses = sample.kind == SCATTER_TRANSMISSION || sample.kind == SCATTER_TRANSPARENT;
  if (sample.kind == SCATTER_NONE || (dot(geometric_normal, sample.direction) < 0.0f) != crosses) {
    return no_bsdf_sample();
  }
  if (!sample.singular) {
    const BsdfValue all = bsdf_evaluate(closures, incoming, sample.direction);
    if (!(all.pdf > 0.0f)) {
      return no_bsdf_sample();
    }
    sample.weight = all.value / all.pdf;
    sample.pdf = all.pdf;
  }
  return sample;
}

KERNEL_END
