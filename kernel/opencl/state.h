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

KERNEL_FN uint4 load_words(Slot slot, uint group) {
  return as_uint4(load_group(slot, group));
}

KERNEL_FN void store_words(Slot slot, uint group, uint x, uint y, uint z, uint w) {
  store_group(slot, group, as_float4(make_uint4(x, y, z, w)));
}

// In `order`, beside the index of a path that shading has just sent under the surface.
#define GOES_UNDER 0x80000000U

// Each part of the pool is sorted on its own, so that threads go through memory in order. Returns
// this thread's place in `order`, among those of its part's queues `first` to `last`, or NO_INDEX.
KERNEL_FN uint place_in_queues(__global const WavefrontCounters *counters,
                               __global const uint *order, uint capacity, uint first, uint last) {
  const uint thread = (uint)get_global_id(0);
  if (thread >= counters->paths) {
    return NO_INDEX;
  }
  __global const uint *starts = order + capacity + (thread & ~(counters->sorted_together - 1));
  const uint place = thread + starts[first];
  return (thread & (counters->sorted_together - 1)) + starts[first] < starts[last + 1] ? place
                                                                                       : NO_INDEX;
}

// A general program must not touch the groups that were not allocated for its scene.
KERNEL_FN Features scene_features(const SceneView *scene) {
  return scene->constants->features;
}

KERNEL_FN Slot shadow_slot(const SceneView *scene, __global float4 *shadows, uint capacity,
                           uint index) {
  const bool may_have_more =
      HAS_FEATURE(scene, VOLUMES) || HAS_FEATURE(scene, AMBIENT) || HAS_FEATURE(scene, LINKS);
  const uint per_path = may_have_more ? shadows_per_path(scene_features(scene)) : 1;
  return slot_in(shadows, per_path * capacity, index);
}

#define COUNT_BITS 10
#define COUNT_MASK ((1U << COUNT_BITS) - 1)

KERNEL_FN uint pack_counts(uint first, uint second, uint rest) {
  return first | (second << COUNT_BITS) | (rest << (2 * COUNT_BITS));
}

// The second word has twelve bits to spare.
KERNEL_FN uint2 pack_bounces(BounceCounts counts, uint spare) {
  return (uint2)(pack_counts(counts.all, counts.diffuse, counts.glossy),
                 pack_counts(counts.transmission, counts.transparent, spare));
}

KERNEL_FN BounceCounts unpack_bounces(uint first, uint second) {
  const BounceCounts counts = {first & COUNT_MASK, (first >> COUNT_BITS) & COUNT_MASK,
                               first >> (2 * COUNT_BITS), second & COUNT_MASK,
                               (second >> COUNT_BITS) & COUNT_MASK};
  return counts;
}

KERNEL_FN bool shadows_have_spare_bits(const SceneView *scene) {
  return HAS_FEATURE(scene, MOTION) ||
         (HAS_FEATURE(scene, LIGHT_PASSES) && HAS_FEATURE(scene, VISIBILITY));
}

// A shadow ray starts at its origin, and a path's ray ends only under a surface, so one limit is
// stored with the origin. RAY_DETAILS holds the source's instance; then a path's kind and moment,
// object and end, or a shadow's seed and bounces, whose spare bits have its moment and RAY_BARE.
KERNEL_FN Ray load_ray(const SceneView *scene, Slot slot, bool is_shadow) {
  const float4 origin = load_group(slot, RAY_ORIGIN);
  const float4 direction = load_group(slot, RAY_DIRECTION);
  Ray ray = ray_from(origin.xyz, direction.xyz);
  ray.t_min = is_shadow ? 0.0f : origin.w;
  ray.t_max = is_shadow ? origin.w : FAR_AWAY;
  ray.source.id = as_uint(direction.w);
  if (HAS_FEATURE(scene, INSTANCES)) {
    ray.source.instance = load_words(slot, RAY_DETAILS).x;
  }
  ray.kind = RAY_SHADOW;
  if (HAS_FEATURE(scene, PATH_STATE) && !is_shadow) {
    const uint4 details = load_words(slot, RAY_DETAILS);
    ray.kind = details.y;
    if (HAS_FEATURE(scene, MOTION)) {
      ray.kind &= (1U << RAY_KIND_BITS) - 1;
      ray.time = time_of(details.y >> RAY_KIND_BITS);
    }
    ray.object = details.z;
    ray.t_max = as_float(details.w);
  }
  if (shadows_have_spare_bits(scene) && is_shadow) {
    const uint spare = load_words(slot, RAY_DETAILS).w >> (2 * COUNT_BITS);
    ray.kind |= (spare & 1U) != 0 ? RAY_BARE : 0;
    ray.time = time_of(spare >> 1);
  }
  if (HAS_FEATURE(scene, LINKS) && is_shadow && has_links(scene)) {
    const uint4 links = load_words(slot, shadow_emitter_group(scene_features(scene)));
    ray.object = links.x;
    ray.kind |= links.y;
  }
  return ray;
}

KERNEL_FN void store_ray(Slot slot, const Ray *ray, float limit) {
  store_group(slot, RAY_ORIGIN, with_w(ray->origin, limit));
  store_group(slot, RAY_DIRECTION, with_w(ray->direction, as_float(ray->source.id)));
}

KERNEL_FN VolumeStack load_volumes(Slot slot, uint group) {
  const uint4 low = load_words(slot, group);
  const uint4 high = load_words(slot, group + 1);
  const VolumeStack stack = {{low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w}};
  return stack;
}

KERNEL_FN void store_volumes(Slot slot, uint group, const VolumeStack *stack) {
  const uint *entries = stack->entries;
  store_words(slot, group, entries[0], entries[1], entries[2], entries[3]);
  store_words(slot, group + 1, entries[4], entries[5], entries[6], entries[7]);
}

// The last word holds one more than the pass, so that NO_INDEX fits, below a shadow's volume_pass.
#define PASS_BITS 8

KERNEL_FN LightShares unpack_shares(float4 stored) {
  const LightShares shares = {stored.xyz, (as_uint(stored.w) & ((1U << PASS_BITS) - 1)) - 1};
  return shares;
}

KERNEL_FN float4 pack_shares(const LightShares *shares, uint volume_pass) {
  return with_w(shares->diffuse, as_float((shares->pass + 1) | (volume_pass << PASS_BITS)));
}

KERNEL_FN uint load_path_flags(Slot slot) {
  return load_words(slot, PATH_IDENTITY).w >> (2 * COUNT_BITS);
}

KERNEL_FN bool has_scattered(const Path *path) {
  return path->bounces.all > 0 || (path->flags & PATH_UNDER_SURFACE) != 0;
}

// Most paths have all of the guides before they scatter, and none after.
KERNEL_FN bool must_store_guides(const SceneView *scene, const Path *path) {
  const float usual = has_scattered(path) ? 0.0f : 1.0f;
  return HAS_FEATURE(scene, PASSES) && FEATURE_IN(scene_features(scene), PASSES) &&
         (!is_zero(path->guide_throughput - usual) || path->mirror_normal != NO_INDEX);
}

KERNEL_FN void store_path_identity(const SceneView *scene, Slot slot, const Path *path) {
  const uint guides = must_store_guides(scene, path) ? PATH_STORES_GUIDES : 0;
  const uint2 bounces =
      pack_bounces(path->bounces, (path->flags & ~(uint)PATH_STORES_GUIDES) | guides);
  store_words(slot, PATH_IDENTITY, path->pixel, path->sample, bounces.x, bounces.y);
}

KERNEL_FN void load_path(const SceneView *scene, Slot slot, Path *path) {
  const float4 throughput = load_group(slot, PATH_THROUGHPUT);
  const uint4 identity = load_words(slot, PATH_IDENTITY);
  reset_path(identity.x, identity.y, path);
  path->ray = load_ray(scene, slot, false);
  path->throughput = throughput.xyz;
  path->bsdf_pdf = throughput.w;
  path->bounces = unpack_bounces(identity.z, identity.w);
  path->flags = identity.w >> (2 * COUNT_BITS);
  if (HAS_FEATURE(scene, HISTORY) && FEATURE_IN(scene_features(scene), HISTORY)) {
    const uint4 history = load_words(slot, PATH_HISTORY);
    path->receiver_normal = history.x == NO_INDEX ? splat3(0.0f) : decode_direction(history.x);
    path->beam_growth = as_float(history.y);
    path->min_pdf = as_float(history.z);
    path->volume_bounces = history.w & COUNT_MASK;
    path->crossings = (history.w >> COUNT_BITS) & COUNT_MASK;
    path->beam_blur = history.w >> (2 * COUNT_BITS);
  }
  if (HAS_FEATURE(scene, VOLUMES) && FEATURE_IN(scene_features(scene), VOLUMES)) {
    path->volumes = load_volumes(slot, PATH_VOLUMES);
  }
  if (HAS_FEATURE(scene, SUBSURFACE) && path_is_under_surface(scene, path)) {
    const float4 first = load_group(slot, PATH_WALK);
    const float4 second = load_group(slot, PATH_WALK + 1);
    const Walk walk = {first.xyz, second.xyz, first.w, as_uint(second.w)};
    path->walk = walk;
  }
  if (HAS_FEATURE(scene, PASSES) && has_scattered(path)) {
    path->shares.pass = PASS_DIFFUSE_DIRECT;
    path->guide_throughput = splat3(0.0f);
  }
  if (HAS_FEATURE(scene, PASSES) && (path->flags & PATH_STORES_GUIDES) != 0) {
    const float4 guides = load_group(slot, path_guides_group(scene_features(scene)));
    path->guide_throughput = guides.xyz;
    path->mirror_normal = HAS_FEATURE(scene, RARE_PASSES) ? as_uint(guides.w) : NO_INDEX;
  }
  if (HAS_FEATURE(scene, LIGHT_PASSES) && FEATURE_IN(scene_features(scene), LIGHT_PASSES)) {
    path->shares = unpack_shares(load_group(slot, path_guides_group(scene_features(scene)) + 1));
  }
}

KERNEL_FN void store_path(const SceneView *scene, Slot slot, const Path *path) {
  const Ray *ray = &path->ray;
  store_ray(slot, ray, ray->t_min);
  if (HAS_FEATURE(scene, INSTANCES) || HAS_FEATURE(scene, PATH_STATE)) {
    const uint moment = HAS_FEATURE(scene, MOTION) ? moment_at(ray->time) << RAY_KIND_BITS : 0;
    store_words(slot, RAY_DETAILS, ray->source.instance, ray->kind | moment, ray->object,
                as_uint(ray->t_max));
  }
  store_group(slot, PATH_THROUGHPUT, with_w(path->throughput, path->bsdf_pdf));
  store_path_identity(scene, slot, path);
  if (HAS_FEATURE(scene, HISTORY) && FEATURE_IN(scene_features(scene), HISTORY)) {
    const bool has_normal = HAS_FEATURE(scene, LIGHT_TREE) && !is_zero(path->receiver_normal);
    store_words(slot, PATH_HISTORY, has_normal ? encode_direction(path->receiver_normal) : NO_INDEX,
                as_uint(path->beam_growth), as_uint(path->min_pdf),
                pack_counts(path->volume_bounces, path->crossings, path->beam_blur));
  }
  if (HAS_FEATURE(scene, VOLUMES) && FEATURE_IN(scene_features(scene), VOLUMES)) {
    store_volumes(slot, PATH_VOLUMES, &path->volumes);
  }
  if (HAS_FEATURE(scene, SUBSURFACE) && path_is_under_surface(scene, path)) {
    store_group(slot, PATH_WALK, with_w(path->walk.sigma_t, path->walk.anisotropy));
    store_group(slot, PATH_WALK + 1, with_w(path->walk.albedo, as_float(path->walk.steps)));
  }
  if (HAS_FEATURE(scene, PASSES) && must_store_guides(scene, path)) {
    store_group(slot, path_guides_group(scene_features(scene)),
                with_w(path->guide_throughput, as_float(path->mirror_normal)));
  }
  if (HAS_FEATURE(scene, LIGHT_PASSES) && FEATURE_IN(scene_features(scene), LIGHT_PASSES)) {
    store_group(slot, path_guides_group(scene_features(scene)) + 1,
                pack_shares(&path->shares, PASS_COMBINED));
  }
}

// As a hit's t: the volume step has dealt with the path, which never got there.
#define HIT_NOT_REACHED (-1.0f)

KERNEL_FN Hit load_hit(const SceneView *scene, Slot slot) {
  const float4 place = load_group(slot, HIT_PLACE);
  Hit hit;
  hit.t = place.x;
  hit.u = place.y;
  hit.v = place.z;
  hit.primitive.id = as_uint(place.w);
  hit.primitive.instance =
      HAS_FEATURE(scene, INSTANCES) ? as_uint(load_group(slot, HIT_INSTANCE).x) : NO_INDEX;
  return hit;
}

KERNEL_FN void store_hit(const SceneView *scene, Slot slot, const Hit *hit) {
  store_group(slot, HIT_PLACE, make_float4(hit->t, hit->u, hit->v, as_float(hit->primitive.id)));
  if (HAS_FEATURE(scene, INSTANCES)) {
    store_words(slot, HIT_INSTANCE, hit->primitive.instance, 0, 0, 0);
  }
}

// With the shading normal as the shader left it. The lobe's colour is in the throughput by now.
KERNEL_FN void store_entry(Slot hit, const SubsurfaceLobe *lobe, float3 shading_normal) {
  store_group(hit, HIT_ENTRY, with_w(lobe->normal, lobe->alpha));
  store_group(hit, HIT_ENTRY + 1, with_w(lobe->albedo, lobe->ior));
  store_group(hit, HIT_ENTRY + 2, with_w(lobe->radius, lobe->anisotropy));
  store_group(hit, HIT_ENTRY + 3, with_w(shading_normal, (float)lobe->method));
}

// Returns the shading normal.
KERNEL_FN float3 load_entry(Slot hit, SubsurfaceLobe *lobe) {
  const float4 normal = load_group(hit, HIT_ENTRY);
  const float4 albedo = load_group(hit, HIT_ENTRY + 1);
  const float4 radius = load_group(hit, HIT_ENTRY + 2);
  const float4 shading = load_group(hit, HIT_ENTRY + 3);
  lobe->normal = normal.xyz;
  lobe->color = albedo.xyz;
  lobe->albedo = albedo.xyz;
  lobe->radius = radius.xyz;
  lobe->alpha = normal.w;
  lobe->ior = albedo.w;
  lobe->anisotropy = radius.w;
  lobe->method = (uint)shading.w;
  return shading.xyz;
}

// The pixel's top bit says whether the light is indirect.
#define SHADOW_INDIRECT 0x80000000U

KERNEL_FN void load_shadow(const SceneView *scene, Slot slot, ShadowPath *shadow) {
  const float4 light = load_group(slot, SHADOW_LIGHT);
  shadow->ray = load_ray(scene, slot, true);
  shadow->light = light.xyz;
  shadow->pixel = as_uint(light.w) & ~SHADOW_INDIRECT;
  shadow->indirect = (as_uint(light.w) & SHADOW_INDIRECT) != 0;
  const uint4 details =
      HAS_FEATURE(scene, TRANSPARENCY) ? load_words(slot, RAY_DETAILS) : (uint4)(0);
  shadow->seed = details.y;
  shadow->bounces = unpack_bounces(details.z, details.w);
  shadow->volumes = no_volumes();
  if (HAS_FEATURE(scene, VOLUMES) && FEATURE_IN(scene_features(scene), VOLUMES)) {
    shadow->volumes = load_volumes(slot, SHADOW_VOLUMES);
  }
  shadow->shares = all_light_to(PASS_EMISSION);
  shadow->volume_pass = PASS_COMBINED;
  if (HAS_FEATURE(scene, LIGHT_PASSES) && FEATURE_IN(scene_features(scene), LIGHT_PASSES)) {
    const float4 shares = load_group(slot, shadow_shares_group(scene_features(scene)));
    shadow->shares = unpack_shares(shares);
    shadow->volume_pass = as_uint(shares.w) >> PASS_BITS;
  }
}

// In the queue of shadows that need shaders run, the top bit says that a surface was met.
#define SHADOW_MET_SURFACE 0x80000000U

KERNEL_FN void store_shadow(const SceneView *scene, Slot slot, const ShadowPath *shadow) {
  store_ray(slot, &shadow->ray, shadow->ray.t_max);
  if (HAS_FEATURE(scene, INSTANCES) || HAS_FEATURE(scene, TRANSPARENCY) ||
      shadows_have_spare_bits(scene)) {
    const uint spare =
        2 * moment_at(shadow->ray.time) + ((shadow->ray.kind & RAY_BARE) != 0 ? 1 : 0);
    const uint2 bounces = pack_bounces(shadow->bounces, shadows_have_spare_bits(scene) ? spare : 0);
    store_words(slot, RAY_DETAILS, shadow->ray.source.instance, shadow->seed, bounces.x, bounces.y);
  }
  if (HAS_FEATURE(scene, VOLUMES) && FEATURE_IN(scene_features(scene), VOLUMES)) {
    store_volumes(slot, SHADOW_VOLUMES, &shadow->volumes);
  }
  if (HAS_FEATURE(scene, LIGHT_PASSES) && FEATURE_IN(scene_features(scene), LIGHT_PASSES)) {
    const uint volume_pass =
        HAS_FEATURE(scene, RARE_PASSES) ? shadow->volume_pass : (uint)PASS_COMBINED;
    store_group(slot, shadow_shares_group(scene_features(scene)),
                pack_shares(&shadow->shares, volume_pass));
  }
  if (HAS_FEATURE(scene, LINKS) && has_links(scene)) {
    store_words(slot, shadow_emitter_group(scene_features(scene)), shadow->ray.object,
                shadow->ray.kind & RAY_TO_LINKED_LAMP, 0, 0);
  }
  const uint pixel = shadow->pixel | (shadow->indirect ? SHADOW_INDIRECT : 0);
  store_group(slot, SHADOW_LIGHT, with_w(shadow->light, as_float(pixel)));
}
