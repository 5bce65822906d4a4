// The lobes of hair, of any model, in world space.
#pragma once

#include "kernel/closure/hair/cauchy.h"
#include "kernel/closure/hair/chiang.h"
#include "kernel/closure/hair/huang.h"
#include "kernel/closure/hair/parameters.h"
#include "kernel/geometry/shading_point.h"

KERNEL_BEGIN

// Huang's lobe has no density that could be told. As in Cycles, MIS goes by this one.
#define NOMINAL_HAIR_PDF 1.0f

KERNEL_FN float3 incoming_in_frame(const HairLobe *lobe, float3 incoming) {
  const float3 local = basis_to_local(lobe->frame, incoming);
  return make_float3(azimuthal_length(local), 0.0f, local.z);
}

// For lights that some kinds of ray do not see.
KERNEL_FN uint hair_event(const HairLobe *lobe) {
  return lobe->kind == HAIR_TRANSMISSION ? SCATTER_TRANSMISSION : SCATTER_GLOSSY;
}

// What Cycles takes for the lobe's normal: for Principled Hair, that is across the fibre.
KERNEL_FN float3 hair_normal(const ShadingPoint *point, const HairLobe *lobe) {
  if (lobe->kind < HAIR_CHIANG) {
    return point->normal;
  }
  return lobe->frame.x * lobe->major.x + lobe->frame.y * lobe->major.y;
}

// Cycles' light samples do not come from some directions in which its bounces go.
KERNEL_FN bool takes_light_samples(const SceneView *scene, const ShadingPoint *point,
                                   const HairLobe *lobe, float3 outgoing) {
  const float height = dot(point->normal, outgoing);
  if (lobe->kind == HAIR_REFLECTION) {
    return height >= 0.0f && dot(lobe->frame.x, outgoing) >= 0.0f;
  }
  if (lobe->kind == HAIR_TRANSMISSION) {
    return height < 0.0f;
  }
  const float3 normal = hair_normal(point, lobe);
  return is_on_curve(scene, point) ||
         height * dot(point->normal, normal) * dot(normal, outgoing) >= 0.0f;
}

// `as_cycles` is for a light sample that Cycles too would take.
KERNEL_FN BsdfValue hair_evaluate(const SceneView *scene, const ShadingPoint *point,
                                  const HairLobe *lobe, float3 outgoing, bool as_cycles) {
  if (as_cycles && !takes_light_samples(scene, point, lobe, outgoing)) {
    return no_bsdf_value();
  }
  const float3 from = incoming_in_frame(lobe, point->incoming);
  const float3 to = basis_to_local(lobe->frame, outgoing);
  BsdfValue result;
  if (lobe->kind == HAIR_HUANG) {
    uint seed = point->seed;
    HairLobe met = *lobe;
    if (!is_on_curve(scene, point)) {
      met.offset = 2.0f * next_random(&seed) - 1.0f; // The surface stands for many thin fibres.
    }
    result.value = huang_value(scene, &met, from, to, seed);
    result.pdf = NOMINAL_HAIR_PDF;
  } else if (lobe->kind == HAIR_CHIANG) {
    result = chiang_evaluate(lobe, from, to);
  } else {
    result.pdf = cauchy_hair_density(lobe, from, to);
    result.value = splat3(result.pdf);
  }
  result.value *= lobe->weight;
  return result;
}

// Only a sample of Huang's lobe gets its weight.
KERNEL_FN BsdfSample hair_sample(const SceneView *scene, const ShadingPoint *point,
                                 const HairLobe *lobe, float3 random) {
  const float3 from = incoming_in_frame(lobe, point->incoming);
  BsdfSample sample = no_bsdf_sample();
  uint event = hair_event(lobe);
  float3 to;
  if (lobe->kind == HAIR_HUANG) {
    float3 weight;
    to = huang_sample(scene, lobe, from, random, point->seed, &weight);
    sample.weight = weight * lobe->weight;
    if (is_zero(weight)) {
      return sample;
    }
  } else if (lobe->kind == HAIR_CHIANG) {
    uint order;
    to = chiang_sample(lobe, from, random, &order);
    // As in Cycles, and unlike Huang's.
    event = order > 0 ? (uint)SCATTER_TRANSMISSION : event;
  } else {
    to = sample_cauchy_hair(lobe, from, random.x, random.y);
  }
  sample.direction = basis_to_world(lobe->frame, to);
  sample.kind = event;
  sample.lobe = LOBE_OF_HAIR;
  return sample;
}

KERNEL_FN void hair_blur(HairLobe *lobe, float least) {
  if (lobe->kind >= HAIR_CHIANG) {
    lobe->longitudinal = fmax(lobe->longitudinal, least);
    lobe->azimuthal = fmax(lobe->azimuthal, least);
    lobe->coat = fmax(lobe->coat, least);
  }
}

KERNEL_END
