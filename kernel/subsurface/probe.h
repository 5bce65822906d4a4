// Subsurface scattering by a profile: Christensen and Burley 2015, "Approximate Reflectance
// Profiles for Efficient Subsurface Scattering". The way out is found by a ray through a disc: King
// et al. 2013, "BSSRDF Importance Sampling".
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/geometry/spawn.h"
#include "kernel/sampling/distance.h"
#include "kernel/sampling/sobol.h"

KERNEL_BEGIN

// In units of the profile's scale.
#define PROFILE_END 16.0f
#define MAX_PROBE_HITS 8

// The density of distances, up to a constant factor.
KERNEL_FN float burley_profile(float scale, float distance) {
  if (!(distance < PROFILE_END * scale)) {
    return 0.0f;
  }
  const float slow = exp(-distance / (3.0f * scale));
  return (slow + slow * slow * slow) / scale;
}

KERNEL_FN float3 burley_profiles(float3 scales, float distance) {
  return make_float3(burley_profile(scales.x, distance), burley_profile(scales.y, distance),
                     burley_profile(scales.z, distance));
}

// The profile is two exponentials, of which the faster holds a quarter.
KERNEL_FN float burley_distance(float u) {
  const float fast = decay_integral(1.0f, PROFILE_END);
  const float chance = fast / (fast + decay_integral(1.0f / 3.0f, PROFILE_END));
  return u < chance ? sample_decay(1.0f, PROFILE_END, u / chance)
                    : sample_decay(1.0f / 3.0f, PROFILE_END, (u - chance) / (1.0f - chance));
}

// Picks a point of the same object near `entry`, with its normal on the side that `entry` was seen
// from. Returns its weight, which is zero if there is none.
KERNEL_FN float3 probe_surface(const SceneView *scene, const ShadingPoint *entry, float3 scales,
                               float3 random, uint seed, ShadingPoint *exit) {
  // Half of the rays run along the normal, and a quarter along each tangent.
  const Basis basis = basis_around(entry->geometric_normal);
  const float3 axis_chances = make_float3(0.25f, 0.25f, 0.5f);
  const float3 pick = make_float3(random.z < 0.25f ? 1.0f : 0.0f,
                                  random.z >= 0.25f && random.z < 0.5f ? 1.0f : 0.0f,
                                  random.z >= 0.5f ? 1.0f : 0.0f);
  const Basis disc = basis_around(basis_to_world(basis, pick));
  const float3 channels = safe_divide3(scales, scales);
  const float scale = pick_channel(scales, channels, next_random(&seed));
  const float radius = scale * burley_distance(random.x);
  const float height = safe_sqrt(square(PROFILE_END * scale) - square(radius));
  const float2 around = unit_circle(random.y);
  const float disc_pdf = average(burley_profiles(scales, radius)) / average(channels);

  Ray ray = ray_from(entry->position + basis_to_world(disc, make_float3(radius * around.x,
                                                                        radius * around.y, height)),
                     -disc.z);
  ray.t_max = 2.0f * height;
  ray.kind = RAY_LOCAL;
  ray.object = entry->object;
  ray.time = entry->time;
  float3 picked = splat3(0.0f);
  float total = 0.0f;
  for (uint i = 0; i < MAX_PROBE_HITS; i++) {
    const Hit hit = trace_aside(scene, ray);
    if (!is_primitive(hit.primitive)) {
      break;
    }
    ray_pass_through(&ray, &hit);
    ShadingPoint found;
    point_on_triangle(scene, hit.primitive, hit.u, hit.v, ray.time, &found);
    const float3 pdfs = axis_chances * fabs(basis_to_local(basis, found.geometric_normal));
    const float3 weight = burley_profiles(scales, length(found.position - entry->position)) *
                          safe_divide(dot(pdfs, pick), length_squared(pdfs) * disc_pdf);
    total += average(weight);
    if (next_random(&seed) * total < average(weight)) {
      picked = weight / average(weight);
      found.geometric_normal *= (entry->flags & POINT_BACKFACING) != 0 ? -1.0f : 1.0f;
      *exit = found;
    }
  }
  return picked * total;
}

KERNEL_END
