// An elliptical fibre with a rough dielectric surface: Huang, Hullin and Hanika 2022, "A
// Microfacet-based Hair Scattering Model". `longitudinal` is the surface's GGX alpha.
//
// The paper integrates over the fibre's width, which the rays that meet it do for us. One random
// walk through three facets then estimates both the value and a sample. As in Cycles, each facet
// makes up for the light that it masks, and what is still inside after the third leaves in one
// broad lobe.
#pragma once

#include "kernel/closure/ggx.h"
#include "kernel/closure/ggx_energy.h"
#include "kernel/closure/hair/fibre.h"
#include "kernel/sampling/sobol.h"

KERNEL_BEGIN

// Half of the fibre's width as the viewer sees it, in units of its major radius.
KERNEL_FN float projected_radius(const HairLobe *lobe) {
  return sqrt(square(lobe->major.y) + square(lobe->aspect * lobe->major.x));
}

// To the space in which the fibre's section is the unit circle. It drops z.
KERNEL_FN float3 to_round_section(const HairLobe *lobe, float3 v) {
  return make_float3(v.x * lobe->major.x + v.y * lobe->major.y,
                     (v.y * lobe->major.x - v.x * lobe->major.y) / lobe->aspect, 0.0f);
}

// The outward normal at a place on that circle.
KERNEL_FN float3 section_normal(const HairLobe *lobe, float3 place) {
  const float minor = place.y / lobe->aspect;
  return normalize(make_float3(place.x * lobe->major.x - minor * lobe->major.y,
                               place.x * lobe->major.y + minor * lobe->major.x, 0.0f));
}

// One meeting of a ray with the surface. The normals are on the ray's side.
typedef struct {
  float3 incoming;
  float3 normal;       // Of the fibre,
  float3 scale_normal; // and of its tilted scales.
  float ior;
  float alpha;
  float lambda; // Smith's, of `incoming`.
} FibreInterface;

KERNEL_FN FibreInterface fibre_interface(const HairLobe *lobe, float3 place, float3 incoming,
                                         bool is_inside) {
  const float2 tilt = unit_circle(lobe->tilt / TWO_PI);
  const float side = is_inside ? -1.0f : 1.0f;
  FibreInterface face;
  face.incoming = incoming;
  face.normal = section_normal(lobe, place) * side;
  face.scale_normal = face.normal * tilt.x + make_float3(0.0f, 0.0f, tilt.y * side);
  face.ior = is_inside ? 1.0f / lobe->ior : lobe->ior;
  face.alpha = lobe->longitudinal;
  face.lambda = ggx_lambda(face.alpha, dot(face.scale_normal, incoming));
  return face;
}

// The share of what a facet sends to one `side`, 1 or -1, that neither facets nor the fibre block.
KERNEL_FN float unmasked_share(const FibreInterface *face, float3 outgoing, float side) {
  const float cosine = dot(face->scale_normal, outgoing) * side;
  return cosine > 0.0f && dot(face->normal, outgoing) * side > 0.0f
             ? (1.0f + face->lambda) / (1.0f + face->lambda + ggx_lambda(face->alpha, cosine))
             : 0.0f;
}

// Of reflection or else of transmission, with the cosine: Walter et al. 2007, "Microfacet Models
// for Refraction through Rough Surfaces".
KERNEL_FN float interface_value(const FibreInterface *face, float3 outgoing, bool reflects) {
  const float3 sum = face->incoming + outgoing * (reflects ? 1.0f : face->ior);
  const float3 facet =
      normalize_or(sum, face->scale_normal) * copysign(1.0f, dot(sum, face->scale_normal));
  const float in = dot(facet, face->incoming);
  const float out = dot(facet, outgoing);
  if (!(in > 0.0f) || (out > 0.0f) != reflects) {
    return 0.0f;
  }
  const float visible = ggx_density(face->alpha, face->scale_normal, facet) * in /
                        ((1.0f + face->lambda) * dot(face->scale_normal, face->incoming));
  const float fresnel = fresnel_dielectric(in, face->ior);
  const float share =
      reflects ? fresnel * 0.25f / out
               : (1.0f - fresnel) * safe_divide(-out * square(face->ior), length_squared(sum));
  return visible * share * unmasked_share(face, outgoing, reflects ? 1.0f : -1.0f);
}

typedef struct {
  HairOrders values;             // Towards a given direction.
  HairOrders weights;            // Of the walk's own ways out,
  float3 exits[HAIR_ORDERS - 1]; // which are these.
} FibreWalk;

KERNEL_FN float rest_variance(const HairLobe *lobe) {
  return 4.0f * lobe->longitudinal;
}

// Of what a facet has just reflected inside, if each `crossing` ends with this `reflectance`.
KERNEL_FN float3 light_that_leaves(float3 crossing, float reflectance) {
  const float leaving = fmax(1.0f - reflectance, 1e-5f);
  return crossing * leaving / (1.0f - crossing * (1.0f - leaving));
}

// Without `outgoing`, it leaves the values at zero.
KERNEL_FN void walk_fibre(const SceneView *scene, const HairLobe *lobe, float3 incoming,
                          float3 outgoing, float u, float v, uint *seed, FibreWalk *walk) {
  for (uint order = 0; order < HAIR_ORDERS; order++) {
    walk->values.of[order] = splat3(0.0f);
    walk->weights.of[order] = splat3(0.0f);
  }
  const float3 front = normalize(to_round_section(lobe, make_float3(1.0f, 0.0f, 0.0f)));
  const float offset = clamp(lobe->offset / projected_radius(lobe), -1.0f, 1.0f);
  float3 place =
      make_float3(-front.y, front.x, 0.0f) * offset + front * safe_sqrt(1.0f - square(offset));
  float3 from = incoming;
  float3 throughput = splat3(1.0f);
  float crossed = 0.0f;
  float reflectances = 0.0f;
  for (uint order = 0; order < HAIR_ORDERS - 1; order++) {
    const bool is_inside = order > 0;
    const FibreInterface face = fibre_interface(lobe, place, from, is_inside);
    const float cosine = dot(face.scale_normal, from);
    if (!(cosine > 0.0f) || is_zero(throughput)) {
      return;
    }
    const float3 arrived = throughput;
    throughput /= ggx_glass_energy(scene, sqrt(face.alpha), cosine, face.ior).albedo;
    const float factor = order == 0 ? lobe->shares.x : order == 1 ? lobe->shares.y : lobe->shares.z;
    if (!is_zero(outgoing)) {
      walk->values.of[order] = throughput * (factor * interface_value(&face, outgoing, !is_inside));
    }

    const float3 facet = ggx_sample_facet(face.alpha, face.scale_normal, from, u, v);
    u = next_random(seed);
    v = next_random(seed);
    const float fresnel = fresnel_dielectric(saturate(dot(facet, from)), face.ior);
    if (order == 1 && lobe->shares.z > 0.0f && !is_zero(outgoing)) {
      // As in Cycles, light samples take all further crossings to be like the first, and unmasked,
      // and sum them over the half circle rather than over the width.
      const float3 crossing = exp(lobe->absorption * -crossed);
      walk->values.of[HAIR_ORDERS - 1] =
          arrived * crossing * (0.5f * PI * square(fresnel)) *
          light_that_leaves(crossing, fresnel) *
          (longitudinal_density(inclination_of(incoming), inclination_of(outgoing),
                                rest_variance(lobe)) /
           TWO_PI);
    }
    const float3 reflected = mirror(from, facet);
    const float3 refracted = refracted_direction(from, facet, face.ior);
    const float back = fresnel * unmasked_share(&face, reflected, 1.0f);
    const float through = (1.0f - fresnel) * unmasked_share(&face, refracted, -1.0f);
    walk->exits[order] = is_inside ? refracted : reflected;
    walk->weights.of[order] = throughput * (factor * (is_inside ? through : back));
    throughput *= is_inside ? back : through;
    reflectances += is_inside ? fresnel : 0.0f;

    if (order < HAIR_ORDERS - 2) {
      from = is_inside ? -reflected : -refracted;
      const float3 way = to_round_section(lobe, -from);
      const float distance = fmax(safe_divide(-2.0f * dot(place, way), length_squared(way)), 0.0f);
      place = normalize_or(place + way * distance, place);
      throughput *= exp(lobe->absorption * -distance);
      crossed += distance;
    }
  }
  // A geometric series, as if all further crossings were like the mean of these two.
  const float3 crossing = exp(lobe->absorption * (-0.5f * crossed));
  walk->weights.of[HAIR_ORDERS - 1] = throughput * light_that_leaves(crossing, 0.5f * reflectances);
}

// An estimate, which is right on average over seeds.
KERNEL_FN float3 huang_value(const SceneView *scene, const HairLobe *lobe, float3 incoming,
                             float3 outgoing, uint seed) {
  const float u = next_random(&seed);
  const float v = next_random(&seed);
  FibreWalk walk;
  walk_fibre(scene, lobe, incoming, outgoing, u, v, &seed, &walk);
  return sum_of_orders(&walk.values);
}

// Gives a direction, and its `weight`.
KERNEL_FN float3 huang_sample(const SceneView *scene, const HairLobe *lobe, float3 incoming,
                              float3 random, uint seed, float3 *weight) {
  seed = hash_uint(seed);
  FibreWalk walk;
  walk_fibre(scene, lobe, incoming, splat3(0.0f), random.x, random.y, &seed, &walk);
  const float total = average(sum_of_orders(&walk.weights));
  float rest = random.z;
  const uint order = pick_order(&walk.weights, total, &rest);
  *weight = walk.weights.of[order] * safe_divide(total, average(walk.weights.of[order]));
  if (order < HAIR_ORDERS - 1) {
    return walk.exits[order];
  }
  const float sine =
      sample_longitudinal(inclination_of(incoming), rest_variance(lobe), rest, next_random(&seed));
  return fibre_direction(sine, next_random(&seed));
}

KERNEL_END
