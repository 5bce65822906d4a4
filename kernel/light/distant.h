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
  const float versine = 0.5f * norm_squared(direction + unpack3(lamp->direction));
  return versine < lamp->cone ? connection_towards(direction, FAR_AWAY, cone_pdf(lamp->cone))
                              : no_connection();
}

KERNEL_FN uint world_row_start(CONSTANT const KernelLights *lights, uint row) {
  return lights->world_map + lights->world_map_height + 1 + row * (lights->world_map_width + 1);
}

// From the probability of a cell of the equirectangular map to a density per solid angle.
KERNEL_FN float world_cell_pdf(CONSTANT const KernelLights *lights, float probability,
                               float3 direction) {
  const float cells = (float)(lights->world_map_width * lights->world_map_height);
  const float sine = sqrt(square(direction.x) + square(direction.y));
  return safe_divide(probability * cells, 2.0f * PI * PI * sine);
}

KERNEL_FN LightConnection world_sample(const SceneView *scene, float u, float v) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  const DistributionSample row =
      distribution_sample(scene, lights->world_map, lights->world_map_height, v);
  const DistributionSample column =
      distribution_sample(scene, world_row_start(lights, row.outcome), lights->world_map_width, u);
  const float3 direction = equirectangular_to_direction(
      ((float)column.outcome + column.remainder) / (float)lights->world_map_width,
      ((float)row.outcome + row.remainder) / (float)lights->world_map_height);
  return connection_towards(
      direction, FAR_AWAY, world_cell_pdf(lights, row.probability * column.probability, direction));
}

KERNEL_FN float world_pdf(const SceneView *scene, float3 direction) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  const float2 uv = direction_to_equirectangular(direction);
  const uint width = lights->world_map_width;
  const uint height = lights->world_map_height;
  const uint column = min((uint)(saturate(uv.x) * (float)width), width - 1);
  const uint row = min((uint)(saturate(uv.y) * (float)height), height - 1);
  const float probability = distribution_probability(scene, lights->world_map, row) *
                            distribution_probability(scene, world_row_start(lights, row), column);
  return world_cell_pdf(lights, probability, direction);
}

KERNEL_END
