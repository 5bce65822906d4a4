// Lights at infinity: suns, and the world.
#pragma once

#include "kernel/light/connection.h"
#include "kernel/math/projection.h"
#include "kernel/sampling/distribution.h"
#include "kernel/sampling/warp.h"

KERNEL_BEGIN

KERNEL_FN LightConnection sun_sample(GLOBAL const KernelLamp *lamp, float u, float v) {
  const float3 direction = sample_cone(-unpack3(lamp->direction), lamp->cone, u, v);
  return connection_towards(direction, FAR_AWAY, lamp->cone > 0.0f ? cone_pdf(lamp->cone) : 1.0f);
}

KERNEL_FN LightConnection sun_intersect(GLOBAL const KernelLamp *lamp, float3 direction) {
  // Half the squared chord is the versine, without the cancellation of 1 - cos.
  const float versine = 0.5f * length_squared(direction + unpack3(lamp->direction));
  return versine < lamp->cone ? connection_towards(direction, FAR_AWAY, cone_pdf(lamp->cone))
                              : no_connection();
}

KERNEL_FN uint world_row_start(CONSTANT const KernelLights *lights, uint row) {
  return lights->world_map + lights->world_map_height + 1 + row * (lights->world_map_width + 1);
}

// A sample of a cell of the equirectangular map is spread by a tent as wide as two cells. So the
// density is bilinear, as the look-up of an image is, and follows a sun of a few texels exactly.
KERNEL_FN float tent_offset(float number) {
  return number < 0.5f ? sqrt(2.0f * number) - 1.0f : 1.0f - sqrt(2.0f - 2.0f * number);
}

KERNEL_FN float world_row_probability(const SceneView *scene, uint row, uint left, float to_right) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  const uint start = world_row_start(lights, row);
  const uint right = left + 1 < lights->world_map_width ? left + 1 : 0;
  return distribution_probability(scene, lights->world_map, row) *
         interpolate(distribution_probability(scene, start, left),
                     distribution_probability(scene, start, right), to_right);
}

// Per solid angle. x and y are in cells from the middle of the first, and over -1.
KERNEL_FN float world_map_pdf(const SceneView *scene, float x, float y, float3 direction) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  const uint width = lights->world_map_width;
  const uint height = lights->world_map_height;
  const uint left = x < 0.0f ? width - 1 : min((uint)x, width - 1);
  const uint row = min((uint)fmax(y, 0.0f), height - 1);
  const float probability =
      interpolate(world_row_probability(scene, row, left, x - floor(x)),
                  world_row_probability(scene, min(row + 1, height - 1), left, x - floor(x)),
                  saturate(y - (float)row));
  const float sine = sqrt(square(direction.x) + square(direction.y));
  return safe_divide(probability * (float)(width * height), 2.0f * PI * PI * sine);
}

KERNEL_FN LightConnection world_sample(const SceneView *scene, float u, float v) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  const DistributionSample row =
      distribution_sample(scene, lights->world_map, lights->world_map_height, v);
  const DistributionSample column =
      distribution_sample(scene, world_row_start(lights, row.outcome), lights->world_map_width, u);
  const float x = (float)column.outcome + tent_offset(column.remainder);
  const float height = (float)lights->world_map_height;
  // What goes past a pole comes back.
  const float unfolded = fabs((float)row.outcome + 0.5f + tent_offset(row.remainder));
  const float y = fmin(unfolded, 2.0f * height - unfolded);
  const float3 direction =
      equirectangular_to_direction((x + 0.5f) / (float)lights->world_map_width, y / height);
  return connection_towards(direction, FAR_AWAY, world_map_pdf(scene, x, y - 0.5f, direction));
}

KERNEL_FN float world_pdf(const SceneView *scene, float3 direction) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  const float2 uv = direction_to_equirectangular(direction);
  return world_map_pdf(scene, saturate(uv.x) * (float)lights->world_map_width - 0.5f,
                       saturate(uv.y) * (float)lights->world_map_height - 0.5f, direction);
}

KERNEL_END
