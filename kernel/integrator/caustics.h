// Shadow caustics, by manifold next-event estimation: Hanika, Droske and Fascione 2015. A shadow
// ray from a receiver that meets casters is bent until it refracts through them to the light. It
// finds one such path at most, so as in Cycles some of the light is lost.
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/geometry/manifold.h"
#include "kernel/integrator/path.h"
#include "kernel/svm/surface.h"

KERNEL_BEGIN

#define MAX_SEED_HITS 10
#define MAX_NEWTON_STEPS 64
#define CHAIN_TOLERANCE 1e-3f
// As in Cycles, which so takes the peaks off a caustic: see NewtonStep::spread.
#define MAX_CAUSTIC_SPREAD 2.0f

// Gives the first lobe that refracts, or one with no transmittance.
KERNEL_CALL void find_refraction(const SceneView *scene, const ShadingPoint *point,
                                 MicrofacetLobe *lobe) {
  Closures closures;
  shader_closures(scene, point, true, &closures);
  *lobe = microfacet_lobe(point->normal, 0.0f);
  FOR_EACH_LOBE (i, closures.microfacet_count) {
    const MicrofacetLobe *found = &closures.microfacet[LOBE_INDEX(i)];
    if (!is_zero(found->transmittance) && !is_thin_wall(scene, found)) {
      *lobe = *found;
      return;
    }
  }
}

KERNEL_FN ShadingPoint point_on_caster(const SceneView *scene, const Ray *ray, const Hit *hit) {
  ShadingPoint point = point_at_hit(scene, ray, hit);
  point.ray_kind = RAY_DIFFUSE;
  point.ray_length = hit->t;
  return point;
}

// The normal of a GGX facet, in proportion to its projected area.
KERNEL_FN float2 sample_facet_offset(float alpha, uint *seed) {
  const float u = next_random(seed);
  const float sine = sqrt(safe_divide(square(alpha) * u, 1.0f - u + square(alpha) * u));
  const float2 circle = unit_circle(next_random(seed));
  return make_float2(circle.x * sine, circle.y * sine);
}

// Along the straight line. Leaves the chain empty if a caster there is flat, or does not refract.
KERNEL_FN void seed_chain(const SceneView *scene, const ShadingPoint *receiver, uint seed,
                          Chain *chain, ChainVertex *vertices) {
  const float3 line = chain->is_distant ? chain->end : chain->end - chain->start;
  Ray ray = spawn_ray(receiver, normalize(line));
  ray.t_max = chain->is_distant ? FAR_AWAY : length(line);
  ray.kind = RAY_TRANSMISSION;
  chain->length = 0;
  for (int i = 0; i < MAX_SEED_HITS; i++) {
    const Hit hit = trace_by_call(scene, ray);
    if (!is_primitive(hit.primitive)) {
      return;
    }
    const ShadingPoint point = point_on_caster(scene, &ray, &hit);
    ray_pass_through(&ray, &hit);
    if (!has_caustic_role(scene, point.object, CAUSTIC_CASTER)) {
      continue;
    }
    MicrofacetLobe lobe;
    find_refraction(scene, &point, &lobe);
    if (chain->length == MAX_CHAIN_LENGTH || (point.flags & POINT_SMOOTH) == 0 ||
        is_zero(lobe.transmittance) || passes_straight(&lobe)) {
      chain->length = 0;
      return;
    }
    ChainInterface *interface = &chain->interfaces[chain->length];
    interface->tangent = basis_around(point.normal).x;
    interface->facet = sample_facet_offset(lobe.alpha, &seed);
    interface->ior = lobe.ior;
    interface->object = point.object;
    set_chain_vertex(scene, &point, &vertices[chain->length++]);
  }
}

// Takes a share of the step, and finds each vertex on its caster again, whatever else is in the
// way.
KERNEL_FN bool move_chain(const SceneView *scene, const ShadingPoint *receiver, const Chain *chain,
                          const ChainVertex *vertices, const NewtonStep *step, float share,
                          ChainVertex *moved) {
  ShadingPoint from = *receiver;
  for (uint i = 0; i < chain->length; i++) {
    const float3 line = vertices[i].position + step->moves[i] * share - from.position;
    if (!all_finite(line) || is_zero(line)) {
      return false;
    }
    Ray ray = spawn_ray(&from, normalize(line));
    ray.t_max = 2.0f * length(line);
    ray.kind = RAY_LOCAL;
    ray.object = chain->interfaces[i].object;
    const Hit hit = trace_by_call(scene, ray);
    if (!is_primitive(hit.primitive)) {
      return false;
    }
    from = point_at_hit(scene, &ray, &hit);
    set_chain_vertex(scene, &from, &moved[i]);
  }
  return chain_refracts(chain, moved);
}

typedef struct {
  float3 first_direction; // From the receiver.
  float3 transmittance;
  float spread;
  uint length; // Of the straight line's chain, even if it could not be bent.
  ShadingPoint last;
} Refractions;

// Follows a solved chain as light does. Its weights are those of Walter et al. 2007.
KERNEL_FN bool weigh_chain(const SceneView *scene, const ShadingPoint *receiver, const Chain *chain,
                           const ChainVertex *vertices, Refractions *found) {
  found->first_direction = normalize(vertices[0].position - receiver->position);
  found->transmittance = splat3(1.0f);
  found->last = *receiver;
  for (uint i = 0; i < chain->length; i++) {
    const Bend bend = bend_at(chain, vertices, i);
    Ray ray = spawn_ray(&found->last, -bend.before);
    ray.kind = RAY_TRANSMISSION;
    const Hit hit = trace_by_call(scene, ray);
    const float distance = length(vertices[i].position - ray.origin);
    if (!is_primitive(hit.primitive) || fabs(hit.t - distance) > 0.01f * distance) {
      return false;
    }
    found->last = point_on_caster(scene, &ray, &hit);
    MicrofacetLobe lobe;
    find_refraction(scene, &found->last, &lobe);
    const float cosine_in = dot(bend.before, bend.frame.z);
    const float masking = 1.0f + ggx_lambda(lobe.alpha, cosine_in) +
                          ggx_lambda(lobe.alpha, -dot(bend.after, bend.frame.z));
    const float facet_in = fabs(dot(bend.facet, bend.before));
    found->transmittance *=
        facet_response(scene, &lobe, facet_in).transmitted *
        safe_divide(facet_in, masking * cosine_in * fabs(dot(bend.facet, bend.frame.z)));
  }
  return !is_zero(found->transmittance);
}

// The first steps are short, since the straight line may be far from the answer.
KERNEL_CALL bool find_refractions(const SceneView *scene, const ShadingPoint *receiver, float3 end,
                                  bool is_distant, uint seed, Refractions *found) {
  Chain chain;
  ChainVertex both[2][MAX_CHAIN_LENGTH];
  uint now = 0;
  chain.start = receiver->position;
  chain.end = end;
  chain.is_distant = is_distant;
  seed_chain(scene, receiver, seed, &chain, both[now]);
  found->length = chain.length;
  float share = 0.1f;
  for (int i = 0; i < MAX_NEWTON_STEPS && chain.length > 0 && share > 1e-4f; i++) {
    NewtonStep step;
    newton_step(&chain, both[now], &step);
    if (step.error < CHAIN_TOLERANCE) {
      found->spread = step.spread;
      return is_finite(step.spread) && weigh_chain(scene, receiver, &chain, both[now], found);
    }
    const bool has_moved =
        move_chain(scene, receiver, &chain, both[now], &step, share, both[1 - now]);
    now = has_moved ? 1 - now : now;
    share = has_moved ? fmin(2.0f * share, 1.0f) : 0.5f * share;
  }
  return false;
}

KERNEL_FN bool may_refract_more(const SceneView *scene, const Path *path, uint count) {
  CONSTANT const KernelIntegrator *limits = &scene->constants->integrator;
  return path->bounces.all + count <= limits->max_bounces &&
         path->bounces.transmission + count <= limits->max_transmission_bounces + 1 &&
         path->bounces.diffuse < limits->max_diffuse_bounces;
}

// Turns the sample of a lamp that is not distant towards `origin`, and keeps its place on the lamp.
// Its pdf stays that of the straight line, whose share of the solid angle the radiance makes up
// for.
KERNEL_FN void aim_lamp_sample(const SceneView *scene, float3 receiver, float3 origin, float spread,
                               LightSample *light) {
  GLOBAL const KernelLamp *lamp = ADDRESS(scene, lamps, light->lamp);
  const float3 line = light->end - origin;
  LightConnection bent = connection_towards(normalize(line), length(line), 1.0f);
  float straight_area = length_squared(light->end - receiver);
  if (lamp->type == LAMP_AREA) {
    const LightConnection seen = area_lamp_intersect(lamp, origin, bent.direction);
    bent.scale = seen.pdf > 0.0f ? seen.scale : 0.0f;
    bent.u = seen.u;
    bent.v = seen.v;
  } else {
    bent.scale =
        spot_scale(scene, lamp, bent.direction, length_squared(unpack3(lamp->position) - origin));
    straight_area = lamp->radius > 0.0f ? straight_area : 1.0f;
  }
  // The others always face what they light.
  if (lamp->type == LAMP_AREA || (lamp->radius > 0.0f && (lamp->flags & LAMP_SPHERE) != 0)) {
    bent.normal = light->point.normal;
    straight_area = safe_divide(straight_area, fabs(dot(bent.normal, light->direction)));
  }
  if (HAS_FEATURE(scene, SHADED_LIGHTS) && lamp->type != LAMP_AREA && lamp->shader != NO_INDEX) {
    point_lamp_coordinates(scene, lamp, &bent);
  }
  const float slant = fmax(-dot(bent.normal, bent.direction), 0.0f);
  light->point = point_on_shaded_lamp(scene, lamp, origin, &bent);
  light->direction = bent.direction;
  light->radiance = unpack3(lamp->emission) *
                    (bent.scale * fmin(spread * slant, MAX_CAUSTIC_SPREAD) * straight_area);
}

// Makes a lamp's sample that of the light that comes through casters: its direction is then the
// receiver's, and `shadow` runs from the last caster. Returns false, and changes neither, if there
// is no such light.
KERNEL_FN bool refract_light_sample(const SceneView *scene, Path *path,
                                    const ShadingPoint *receiver, LightSample *light, Ray *shadow) {
  const SceneView scene_copy = *scene;
  const ShadingPoint receiver_copy = *receiver;
  Refractions found;
  const bool is_solved =
      find_refractions(&scene_copy, &receiver_copy, light->distant ? light->direction : light->end,
                       light->distant, path_seed(scene, path, SEED_CAUSTICS), &found);
  const bool has_chain = found.length > 0 && may_refract_more(scene, path, found.length);
  path->flags = (path->flags & ~(uint)PATH_STAYS_SHARP) | (has_chain ? PATH_STAYS_SHARP : 0);
  if (!is_solved || !has_chain) {
    return false;
  }
  if (light->distant) {
    light->radiance *= fmin(found.spread, MAX_CAUSTIC_SPREAD);
  } else {
    aim_lamp_sample(scene, receiver->position, found.last.position, found.spread, light);
  }
  *shadow = spawn_ray(&found.last, light->direction);
  light->direction = found.first_direction;
  light->radiance *= found.transmittance;
  light->visible = false;
  return true;
}

KERNEL_END
