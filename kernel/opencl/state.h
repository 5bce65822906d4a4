// The split kernel's state in device memory.
//
// A path has no fixed slot. Shading writes each survivor to the next free place of a second pool,
// so every queue is dense and nearly every access is coalesced.
#pragma once

#include "kernel/integrator/path.h"
#include "kernel/layout/wavefront.h"
#include "kernel/opencl/arguments.h"

#define SPLIT_ARGUMENTS                                                                            \
  COMMON_ARGUMENTS, const uint capacity, __global WavefrontCounters *counters,                     \
      __global float4 *restrict paths, __global float4 *restrict next_paths,                       \
      __global float4 *restrict hits, __global float4 *restrict shadows,                           \
      __global uint *restrict order

typedef struct {
  __global float4 *groups;
  uint capacity;
  uint index;
} Slot;

KERNEL_FN Slot slot_in(__global float4 *groups, uint capacity, uint index) {
  const Slot slot = {groups, capacity, index};
  return slot;
}

KERNEL_FN float4 load_group(Slot slot, uint group) {
  return slot.groups[group * slot.capacity + slot.index];
}

KERNEL_FN void store_group(Slot slot, uint group, float4 value) {
  slot.groups[group * slot.capacity + slot.index] = value;
}

// A path's ray has no end and a shadow ray starts at its origin, so one limit is stored.
KERNEL_FN Ray load_ray(const SceneView *scene, Slot slot, bool is_shadow) {
  const float4 origin = load_group(slot, RAY_ORIGIN);
  const float4 direction = load_group(slot, RAY_DIRECTION);
  Ray ray;
  ray.origin = origin.xyz;
  ray.direction = direction.xyz;
  ray.t_min = is_shadow ? 0.0f : origin.w;
  ray.t_max = is_shadow ? origin.w : FAR_AWAY;
  ray.source.triangle = as_uint(direction.w);
  ray.source.instance =
      HAS_FEATURE(scene, INSTANCES) ? as_uint(load_group(slot, RAY_INSTANCE).x) : NO_INDEX;
  return ray;
}

KERNEL_FN void store_ray(Slot slot, const Ray *ray, float limit) {
  store_group(slot, RAY_ORIGIN, with_w(ray->origin, limit));
  store_group(slot, RAY_DIRECTION, with_w(ray->direction, as_float(ray->source.triangle)));
}

KERNEL_FN void store_words(Slot slot, uint group, uint x, uint y, uint z, uint w) {
  store_group(slot, group, as_float4(make_uint4(x, y, z, w)));
}

#define COUNT_BITS 10
#define COUNT_MASK ((1U << COUNT_BITS) - 1)

KERNEL_FN uint pack_counts(uint first, uint second, uint rest) {
  return first | (second << COUNT_BITS) | (rest << (2 * COUNT_BITS));
}

KERNEL_FN Path load_path(const SceneView *scene, Slot slot) {
  const float4 throughput = load_group(slot, PATH_THROUGHPUT);
  const uint4 identity = as_uint4(load_group(slot, PATH_IDENTITY));
  Path path;
  path.ray = load_ray(scene, slot, false);
  path.throughput = throughput.xyz;
  path.bsdf_pdf = throughput.w;
  path.receiver_normal = splat3(0.0f);
  path.travelled = 0.0f;
  path.pixel = identity.x;
  path.sample = identity.y;
  path.bounces = identity.z & COUNT_MASK;
  path.diffuse_bounces = (identity.z >> COUNT_BITS) & COUNT_MASK;
  path.glossy_bounces = identity.z >> (2 * COUNT_BITS);
  path.transmission_bounces = identity.w & COUNT_MASK;
  path.transparent_bounces = (identity.w >> COUNT_BITS) & COUNT_MASK;
  path.flags = identity.w >> (2 * COUNT_BITS);
  return path;
}

KERNEL_FN void store_path(const SceneView *scene, Slot slot, const Path *path) {
  store_ray(slot, &path->ray, path->ray.t_min);
  if (HAS_FEATURE(scene, INSTANCES)) {
    store_words(slot, RAY_INSTANCE, path->ray.source.instance, 0, 0, 0);
  }
  store_group(slot, PATH_THROUGHPUT, with_w(path->throughput, path->bsdf_pdf));
  store_words(slot, PATH_IDENTITY, path->pixel, path->sample,
              pack_counts(path->bounces, path->diffuse_bounces, path->glossy_bounces),
              pack_counts(path->transmission_bounces, path->transparent_bounces, path->flags));
}

KERNEL_FN Hit load_hit(const SceneView *scene, Slot slot) {
  const float4 place = load_group(slot, HIT_PLACE);
  Hit hit;
  hit.t = place.x;
  hit.u = place.y;
  hit.v = place.z;
  hit.primitive.triangle = as_uint(place.w);
  hit.primitive.instance =
      HAS_FEATURE(scene, INSTANCES) ? as_uint(load_group(slot, HIT_INSTANCE).x) : NO_INDEX;
  return hit;
}

KERNEL_FN void store_hit(const SceneView *scene, Slot slot, const Hit *hit) {
  store_group(slot, HIT_PLACE,
              make_float4(hit->t, hit->u, hit->v, as_float(hit->primitive.triangle)));
  if (HAS_FEATURE(scene, INSTANCES)) {
    store_words(slot, HIT_INSTANCE, hit->primitive.instance, 0, 0, 0);
  }
}

// The pixel's top bit says whether the light is indirect.
#define SHADOW_INDIRECT 0x80000000U

KERNEL_FN ShadowPath load_shadow(const SceneView *scene, Slot slot) {
  const float4 light = load_group(slot, SHADOW_LIGHT);
  ShadowPath shadow;
  shadow.ray = load_ray(scene, slot, true);
  shadow.light = light.xyz;
  shadow.pixel = as_uint(light.w) & ~SHADOW_INDIRECT;
  shadow.indirect = (as_uint(light.w) & SHADOW_INDIRECT) != 0;
  shadow.transparent_bounces =
      HAS_FEATURE(scene, TRANSPARENCY) ? as_uint(load_group(slot, RAY_INSTANCE).y) : 0;
  return shadow;
}

KERNEL_FN void store_shadow(const SceneView *scene, Slot slot, const ShadowPath *shadow) {
  store_ray(slot, &shadow->ray, shadow->ray.t_max);
  if (HAS_FEATURE(scene, INSTANCES) || HAS_FEATURE(scene, TRANSPARENCY)) {
    store_words(slot, RAY_INSTANCE, shadow->ray.source.instance, shadow->transparent_bounces, 0, 0);
  }
  const uint pixel = shadow->pixel | (shadow->indirect ? SHADOW_INDIRECT : 0);
  store_group(slot, SHADOW_LIGHT, with_w(shadow->light, as_float(pixel)));
}
