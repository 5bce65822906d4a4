// The BSDF that a point's lobes add up to. A sample picks one lobe by its albedo, and is weighed by
// the density of all of them: one-sample MIS with the balance heuristic (Veach 1997).
#pragma once

#include "kernel/closure/closures.h"

KERNEL_BEGIN

// The RAY_* bit that decides what a ray sees after an event.
KERNEL_FN uint visibility_after(uint event) {
  if (event >= SCATTER_TRANSMISSION) {
    return RAY_TRANSMISSION;
  }
  return event == SCATTER_GLOSSY ? RAY_GLOSSY : RAY_DIFFUSE;
}

// The factor by which an object's shading offset pulls light back from the terminator: the angle
// from the normal counts as wider than it is.
KERNEL_FN float terminator_shading(const SceneView *scene, const ShadingPoint *point,
                                   float cosine) {
  const float offset = point->object == NO_INDEX
                           ? 0.0f
                           : FETCH(scene, objects, point->object).terminator_shading_offset;
  if (offset <= 0.0f || cosine <= 0.0f) {
    return 1.0f;
  }
  return fmax(fast_cos(acos(fmin(cosine, 1.0f)) / (1.0f - 0.5f * offset)), 0.0f) / cosine;
}

// Their part of bsdf_evaluate(), with a density that is not yet divided by the albedo.
KERNEL_FN BsdfValue diffuse_lobes_evaluate(const SceneView *scene, const ShadingPoint *point,
                                           const Closures *closures, float3 outgoing,
                                           uint hidden_from) {
  BsdfValue sum = no_bsdf_value();
  FOR_EACH_LOBE (i, closures->diffuse_count) {
    const DiffuseLobe *lobe = &closures->diffuse[LOBE_INDEX(i)];
    BsdfValue part = diffuse_evaluate(scene, lobe, point->incoming, outgoing);
    if (HAS_FEATURE(scene, SURFACE_NODES) && lobe->kind <= LOBE_TOON &&
        !is_on_curve(scene, point)) {
      part.value *= bump_shadowing(point->normal, lobe->normal, outgoing,
                                   shader_has(scene, point, SHADER_BUMP_CORRECTION),
                                   scene->constants->integrator.cubic_bump_correction != 0);
    }
    if (HAS_FEATURE(scene, SHADING_OFFSET) && lobe->kind != LOBE_TRANSLUCENT) {
      part.value *= terminator_shading(scene, point, dot(lobe->normal, outgoing));
    }
    if (HAS_FEATURE(scene, VISIBILITY) &&
        (hidden_from & visibility_after(diffuse_event(scene, lobe))) != 0) {
      part.value = splat3(0.0f);
    }
    sum.value += part.value;
    sum.pdf += part.pdf * average(lobe->color);
  }
  return sum;
}

// As bsdf_evaluate(), but unless `with_estimates`, without the lobes that only have those.
KERNEL_FN BsdfValue lobes_evaluate(const SceneView *scene, const ShadingPoint *point,
                                   const Closures *closures, float3 outgoing, uint hidden_from,
                                   bool lenient, bool with_estimates) {
  BsdfValue sum = diffuse_lobes_evaluate(scene, point, closures, outgoing, hidden_from);
  if (HAS_FEATURE(scene, HAIR)) {
    FOR_EACH_LOBE (i, closures->hair_count) {
      const HairLobe *lobe = &closures->hair[LOBE_INDEX(i)];
      if (with_estimates || lobe->kind != HAIR_HUANG) {
        const BsdfValue part = hair_evaluate(scene, point, lobe, outgoing, lenient);
        sum.value +=
            part.value * ((hidden_from & visibility_after(hair_event(lobe))) != 0 ? 0.0f : 1.0f);
        sum.pdf += part.pdf * average(lobe->weight);
      }
    }
  }
  FOR_EACH_LOBE (i, closures->microfacet_count) {
    const MicrofacetLobe *lobe = &closures->microfacet[LOBE_INDEX(i)];
    BsdfValue part = microfacet_evaluate(scene, lobe, point->incoming, outgoing, lenient);
    if (HAS_FEATURE(scene, SHADING_OFFSET)) {
      part.value *= terminator_shading(scene, point, dot(lobe->normal, outgoing));
    }
    if (HAS_FEATURE(scene, VISIBILITY) &&
        (hidden_from & (dot(lobe->normal, outgoing) < 0.0f ? RAY_TRANSMISSION : RAY_GLOSSY)) != 0) {
      part.value = splat3(0.0f);
    }
    sum.value += part.value;
    sum.pdf += part.pdf * lobe->albedo;
  }
  sum.pdf = safe_divide(sum.pdf, closures_albedo(closures));
  return sum;
}

// The sum of all lobes but the singular, and the density with which bsdf_sample() finds them. The
// value leaves out the kinds of event that a light is `hidden_from`. A light sample that Cycles too
// would take is `lenient`: see microfacet_evaluate() and hair_evaluate().
SHARED_CALL BsdfValue bsdf_evaluate(const SceneView *scene, const ShadingPoint *point,
                                    const Closures *closures, float3 outgoing, uint hidden_from,
                                    bool lenient) {
  return lobes_evaluate(scene, point, closures, outgoing, hidden_from, lenient, true);
}

// What the lobes that only have estimates add to the density that MIS goes by.
KERNEL_FN float nominal_pdf(const Closures *closures) {
  float sum = 0.0f;
  FOR_EACH_LOBE (i, closures->hair_count) {
    const HairLobe *lobe = &closures->hair[LOBE_INDEX(i)];
    sum += lobe->kind == HAIR_HUANG ? NOMINAL_HAIR_PDF * average(lobe->weight) : 0.0f;
  }
  return sum / closures_albedo(closures);
}

// Only says which lobe to go under or through, and with what weight.
KERNEL_FN BsdfSample passage_event(const Closures *closures, uint kind, uint lobe, float3 color,
                                   float3 incoming) {
  BsdfSample sample = no_bsdf_sample();
  sample.direction = -incoming;
  sample.kind = kind;
  sample.singular = true;
  sample.weight = color * (closures_albedo(closures) / average(color));
  sample.lobe = lobe;
  return sample;
}

// Picks one lobe by its albedo and samples it. Only a singular sample gets its weight, or one of a
// lobe that only has estimates. What is left of random.x goes into the direction, so that each lobe
// gets a strip of the square, with its strata whole.
KERNEL_FN BsdfSample sample_one_lobe(const SceneView *scene, const ShadingPoint *point,
                                     const Closures *closures, float3 random) {
  const float3 incoming = point->incoming;
  const float total = closures_albedo(closures);
  float rest = random.x * total;
  if (HAS_FEATURE(scene, HAIR)) {
    FOR_EACH_LOBE (i, closures->hair_count) {
      const HairLobe *lobe = &closures->hair[LOBE_INDEX(i)];
      if (rest < average(lobe->weight)) {
        random.x = fmin(rest / average(lobe->weight), BELOW_ONE);
        BsdfSample sample = hair_sample(scene, point, lobe, random);
        sample.weight *= total / average(lobe->weight);
        return sample;
      }
      rest -= average(lobe->weight);
    }
  }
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
    random.x = fmin(rest / lobe->albedo, BELOW_ONE);
    BsdfSample sample = microfacet_sample(scene, lobe, incoming, random);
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

  if (HAS_FEATURE(scene, SUBSURFACE)) {
    FOR_EACH_LOBE (i, closures->subsurface_count) {
      const float albedo = average(closures->subsurface[LOBE_INDEX(i)].color);
      if (rest < albedo) {
        return passage_event(closures, SCATTER_SUBSURFACE, i,
                             closures->subsurface[LOBE_INDEX(i)].color, incoming);
      }
      rest -= albedo;
    }
  }

  FOR_EACH_LOBE (i, closures->diffuse_count) {
    const float albedo = average(closures->diffuse[LOBE_INDEX(i)].color);
    picked = rest >= 0.0f ? i : picked;
    random.x = rest >= 0.0f ? fmin(safe_divide(rest, albedo), BELOW_ONE) : random.x;
    rest -= albedo;
  }
  if (picked == NO_INDEX) {
    return no_bsdf_sample();
  }
  const DiffuseLobe *lobe = &closures->diffuse[LOBE_INDEX(picked)];
  if (HAS_FEATURE(scene, SPECIAL_TRANSMISSION) && is_portal(scene, lobe)) {
    return passage_event(closures, SCATTER_PORTAL, picked, lobe->color, incoming);
  }
  return diffuse_sample(scene, lobe, incoming, random.x, random.y);
}

// Shading normals can send a direction to the wrong side of the real surface; such a sample fails.
SHARED_CALL BsdfSample bsdf_sample(const SceneView *scene, const ShadingPoint *point,
                                   const Closures *closures, float3 random) {
  BsdfSample sample = sample_one_lobe(scene, point, closures, random);
  const bool crosses = sample.kind >= SCATTER_TRANSMISSION;
  const bool is_of_hair = HAS_FEATURE(scene, HAIR) && sample.lobe == LOBE_OF_HAIR;
  if (sample.kind == SCATTER_NONE ||
      (!is_of_hair && (dot(point->geometric_normal, sample.direction) < 0.0f) != crosses)) {
    return no_bsdf_sample();
  }
  if (!sample.singular) {
    const BsdfValue all = lobes_evaluate(scene, point, closures, sample.direction, 0, false, false);
    if (!is_of_hair || is_zero(sample.weight)) {
      if (!(all.pdf > 0.0f)) {
        return no_bsdf_sample();
      }
      sample.weight = all.value / all.pdf;
    }
    sample.pdf = all.pdf;
    if (HAS_FEATURE(scene, HAIR)) {
      sample.pdf += nominal_pdf(closures);
    }
  }
  if (HAS_FEATURE(scene, SHADING_OFFSET) && sample.singular && !crosses) {
    sample.weight *=
        terminator_shading(scene, point, 0.5f * length(point->incoming + sample.direction));
  }
  return sample;
}

KERNEL_END
