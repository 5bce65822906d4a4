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

// As in Cycles, only the Hair BSDF's transmission counts as that.
KERNEL_FN uint hair_event(const HairLobe *lobe) {
  return lobe->kind == HAIR_TRANSMISSION ? SCATTER_TRANSMISSION : SCATTER_GLOSSY;
}

// For the light samples that Cycles takes, the Hair BSDF is `one_sided`: it takes no light from the
// other side of the normal, though its own samples go there.
KERNEL_FN BsdfValue hair_evaluate(const SceneView *scene, const ShadingPoint *point,
                                  const HairLobe *lobe, float3 outgoing, bool one_sided) {
  const float3 from = incoming_in_frame(lobe, point->incoming);
  const float3 to = basis_to_local(lobe->frame, outgoing);
  BsdfValue result;
  if (lobe->kind == HAIR_HUANG) {
    result.value = huang_value(scene, lobe, from, to, point->seed);
    result.pdf = NOMINAL_HAIR_PDF;
  } else if (lobe->kind == HAIR_CHIANG) {
    result = chiang_evaluate(lobe, from, to);
  } else {
    const bool is_on_its_side = lobe->kind == HAIR_REFLECTION
                                    ? dot(point->normal, outgoing) >= 0.0f && to.x >= 0.0f
                                    : dot(point->normal, outgoing) < 0.0f;
    result.pdf = is_on_its_side || !one_sided ? cauchy_hair_density(lobe, from, to) : 0.0f;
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
  float3 to;
  if (lobe->kind == HAIR_HUANG) {
    float3 weight;
    to = huang_sample(scene, lobe, from, random, point->seed, &weight);
    sample.weight = weight * lobe->weight;
    if (is_zero(weight)) {
      return sample;
    }
  } else if (lobe->kind == HAIR_CHIANG) {
    to = chiang_sample(lobe, from, random);
  } else {
    to = sample_cauchy_hair(lobe, from, random.x, random.y);
  }
  sample.direction = basis_to_world(lobe->frame, to);
  sample.kind = hair_event(lobe);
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
