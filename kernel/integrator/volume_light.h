// Next-event estimation along a volume segment. One place follows the medium, and another crowds
// around a light: MIS of distance and equiangular sampling, after Kulla and Fajardo 2012,
// "Importance Sampling Techniques for Path Tracing in Participating Media". One of the two gets the
// shadow ray: Talbot, Cline and Egbert 2005, "Importance Resampling for Global Illumination".
#pragma once

#include "kernel/integrator/connect.h"
#include "kernel/light/beam.h"
#include "kernel/volume/tracking.h"

KERNEL_BEGIN

KERNEL_FN Receiver receiver_along(const VolumeSegment *segment, float distance) {
  const Receiver receiver = {segment->origin + segment->direction * distance, splat3(0.0f),
                             segment->time};
  return receiver;
}

// The one whose links count for the whole segment: that of its last volume but the world's.
KERNEL_FN uint linked_object(const SceneView *scene, const VolumeSegment *segment) {
  uint object = NO_INDEX;
  if (HAS_FEATURE(scene, LINKS) && has_links(scene)) {
    for (uint i = 0; i < segment->count; i++) {
      const uint next = FETCH(scene, volumes, segment->volumes[i]).object;
      object = next != NO_INDEX ? next : object;
    }
  }
  return object;
}

VOLUME_CALL LightSample light_for_volume(const SceneView *scene, const VolumeSegment *segment,
                                         float distance, float3 random) {
  LightSample sample;
  light_sample(scene, receiver_along(segment, distance), segment->bounces.all, random, &sample);
  return sample;
}

// The equiangular place, and how it was sampled.
typedef struct {
  Interval lit; // Empty if there is no such place.
  Equiangular view;
  float distance;
} LightAim;

KERNEL_FN LightAim no_aim(void) {
  const LightAim aim = {{0.0f, 0.0f}, {0.0f, 0.0f, 0.0f, 0.0f}, FAR_AWAY};
  return aim;
}

// The same numbers will pick the light at each place, and so most likely the same light. A tree
// judges by the segment's middle, where a lamp that the segment all but touches may seem faint
// beside a sun. So the aim passes over the distant lights, which gain nothing from it.
KERNEL_FN LightAim aim_at_light(const SceneView *scene, const Path *path,
                                const VolumeSegment *segment) {
  const float middle = sample_decay(segment->mean_extinction, segment->length, 0.5f);
  float3 random = path_random(scene, path, RANDOM_VOLUME_LIGHT);
  if (HAS_FEATURE(scene, LIGHT_TREE) && has_light_tree(scene)) {
    random.z = number_for_near_lights(scene, receiver_along(segment, middle), random.z);
  }
  const LightSample light = light_for_volume(scene, segment, middle, random);
  LightAim aim;
  aim.lit.start = 0.0f;
  aim.lit.end = light.pdf > 0.0f && !light.distant ? segment->length : 0.0f;
  float3 target = light.end;
  if (HAS_FEATURE(scene, LAMPS) && light.lamp != NO_INDEX) {
    GLOBAL const KernelLamp *lamp = ADDRESS(scene, lamps, light.lamp);
    if (lamp_has_beam(lamp)) {
      const Interval whole = {0.0f, segment->length};
      aim.lit = clip_to_beam(scene, lamp, whole, segment->origin, segment->direction);
      target = light.pdf > 0.0f ? target : unpack3(lamp->position);
    }
  }
  const float span = aim.lit.end - aim.lit.start;
  if (!(span > 0.0f)) {
    return no_aim();
  }
  aim.view = equiangular_towards(segment->origin + segment->direction * aim.lit.start,
                                 segment->direction, span, target);
  aim.distance =
      aim.lit.start +
      equiangular_sample(aim.view, span, path_random(scene, path, RANDOM_VOLUME_PLACE).x);
  return aim.view.sweep > 1e-3f ? aim : no_aim();
}

KERNEL_FN float aim_pdf(const LightAim *aim, float distance, bool is_aimed) {
  const bool is_lit = is_aimed || (distance >= aim->lit.start && distance <= aim->lit.end);
  return aim->lit.start < aim->lit.end && is_lit
             ? equiangular_pdf(aim->view, distance - aim->lit.start)
             : 0.0f;
}

KERNEL_FN LightShares shares_in_volume(const Path *path) {
  LightShares shares = path->shares;
  shares.pass = shares.pass == PASS_EMISSION ? (uint)PASS_VOLUME_DIRECT : shares.pass;
  return shares;
}

// `medium` is that of the flight's end. In a heterogeneous segment, the places are that end, and
// the aim if the flight got past it. Both densities then have the transmittance as a factor, which
// cancels. Returns whether there is a shadow ray to trace.
KERNEL_FN bool light_segment(const SceneView *scene, const Path *path, const VolumeSegment *segment,
                             const LightAim *aim, const Flight *flight, const Medium *medium,
                             ShadowPath *shadow) {
  const bool homogeneous = is_homogeneous(scene, segment);
  const float3 importance = fabs(path->throughput) * medium->sigma_s;
  const float3 shares = importance * decay_integrals(medium->sigma_t, segment->length);
  const float3 random = path_random(scene, path, RANDOM_VOLUME_PLACE);
  const float3 light_random = path_random(scene, path, RANDOM_VOLUME_LIGHT);
  const bool has_aim =
      aim->distance < FAR_AWAY && (homogeneous || !is_zero(flight->weight_at_mark));
  // Not a Ray: NVIDIA's compiler (drivers 535 and 580) never finishes if that is copied here.
  float chosen_distance = 0.0f;
  float4 chosen_way = make_float4(0.0f, 0.0f, 0.0f, 0.0f); // The direction, and how far.
  float3 chosen_light = splat3(0.0f);                      // Over its own size.
  uint chosen_emitter = NO_INDEX;
  float total = 0.0f;
  for (uint is_aimed = homogeneous || flight->scatters ? 0 : 1; is_aimed < (has_aim ? 2U : 1U);
       is_aimed++) {
    float distance = is_aimed ? aim->distance : flight->distance;
    if (homogeneous && !is_aimed) {
      distance =
          sample_decay(pick_channel(medium->sigma_t, shares, random.z), segment->length, random.x);
    }
    LightSample light = light_for_volume(scene, segment, distance, light_random);
    if (!(light.pdf > 0.0f) || (light.hidden_from & RAY_VOLUME_SCATTER) != 0 ||
        (is_aimed && light.distant) ||
        is_unlit_by(scene, linked_object(scene, segment), light.point.object)) {
      continue;
    }
    light.visible = light.visible && !has_shadow_links(scene, light.point.object);
    Medium at_aim;
    const Medium *there = medium;
    if (is_aimed && !homogeneous) {
      medium_at(scene, segment, distance, &at_aim);
      there = &at_aim;
    }
    const float angular_pdf = light.distant ? 0.0f : aim_pdf(aim, distance, is_aimed);
    float3 weight;
    if (homogeneous) {
      const float3 decay = exp(-medium->sigma_t * distance);
      const float medium_pdf = safe_divide(dot(importance, decay), 3.0f * average(shares));
      weight = decay * safe_divide(1.0f, medium_pdf + angular_pdf);
    } else {
      const float medium_pdf = average(there->sigma_s);
      weight = (is_aimed ? flight->weight_at_mark : flight->weight * medium_pdf) *
               safe_divide(1.0f, medium_pdf + angular_pdf);
    }
    shadow->light = sampled_light(
        scene, &light, path->throughput * weight,
        medium_evaluate(there, haversine_between(segment->direction, light.direction)));
    shadow->ray = ray_from(segment->origin + segment->direction * distance, light.direction);
    if (finish_shadow(path, &light, shadow) && !is_zero(shadow->light) &&
        shade_light(scene, &light, shadow)) {
      const float size = max_component(fabs(shadow->light));
      total += size;
      if (random.y * total < size) {
        chosen_distance = distance;
        chosen_emitter = light.point.object;
        chosen_way = with_w(shadow->ray.direction, shadow->ray.t_max);
        chosen_light = shadow->light * safe_divide(1.0f, size);
      }
    }
  }
  shadow->ray.origin = segment->origin + segment->direction * chosen_distance;
  shadow->ray.direction = xyz(chosen_way);
  shadow->ray.t_max = chosen_way.w;
  shadow->ray.object = chosen_emitter;
  shadow->light = chosen_light * total;
  shadow->seed = path_seed(scene, path, SEED_VOLUME_SHADOW);
  shadow->shares = shares_in_volume(path);
  shadow->volume_pass = path->bounces.all == 0 ? (uint)PASS_VOLUME_SCATTER : volume_pass_of(path);
  return !is_zero(shadow->light);
}

KERNEL_END
