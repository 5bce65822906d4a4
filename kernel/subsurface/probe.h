// Subsurface scattering by a profile: Christensen and Burley 2015, "Approximate Reflectance
// Profiles for Efficient Subsurface Scattering".
#pragma once

#include "kernel/geometry/disc_probe.h"
#include "kernel/sampling/distance.h"
#include "kernel/sampling/sobol.h"

KERNEL_BEGIN

// In units of the profile's scale.
#define PROFILE_END 16.0f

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
  float turns = random.y;
  const float3 axis = pick_probe_axis(&turns);
  const float3 channels = safe_divide3(scales, scales);
  const float scale = pick_channel(scales, channels, next_random(&seed));
  const float radius = scale * burley_distance(random.x);
  const float disc_pdf = average(burley_profiles(scales, radius)) / average(channels);
  Ray ray = probe_ray(entry, axis, radius, turns, PROFILE_END * scale);
  float3 picked = splat3(0.0f);
  float total = 0.0f;
  for (uint i = 0; i < MAX_PROBE_HITS; i++) {
    ShadingPoint found;
    if (!next_probe_hit(scene, &ray, &found)) {
      break;
    }
    const float3 weight = burley_profiles(scales, length(found.position - entry->position)) *
                          safe_divide(probe_weight(entry, axis, &found), disc_pdf);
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
