// Point and spot lights: a point, a sphere, or a disc that always faces the receiver.
#pragma once

#include "kernel/light/connection.h"
#include "kernel/math/projection.h"
#include "kernel/sampling/warp.h"

KERNEL_BEGIN

// `direction` points towards the lamp. The cone is round in the lamp's own, maybe scaled, space.
// As in Cycles, there is none inside a sphere, which shows in fog.
KERNEL_FN float spot_scale(const SceneView *scene, GLOBAL const KernelLamp *lamp, float3 direction,
                           float distance_squared) {
  const bool inside = (lamp->flags & LAMP_SPHERE) != 0 && distance_squared <= square(lamp->radius);
  if (lamp->type != LAMP_SPOT || inside) {
    return 1.0f;
  }
  const Transform to_lamp = FETCH(scene, objects, lamp->object).to_object;
  const float cosine = normalize(transform_direction(to_lamp, direction)).z;
  const float inward = (cosine - lamp->cone) * lamp->cone_scale;
  return (lamp->flags & LAMP_FADES_SQUARED) != 0 ? square(saturate(inward)) : smooth_step(inward);
}

// The versine of the cone that a sphere fills; from inside, every direction.
KERNEL_FN float sphere_versine(float radius, float distance_squared) {
  const float sine_squared = radius * radius / distance_squared;
  return sine_squared < 1.0f ? sine_squared / (1.0f + sqrt(1.0f - sine_squared)) : 2.0f;
}

// For a direction that is known to meet the sphere.
KERNEL_FN LightConnection sphere_connection(float radius, float3 to_center, float3 direction) {
  const float distance_squared = length_squared(to_center);
  const float along = dot(to_center, direction);
  const float half_chord =
      safe_sqrt(square(radius) - length_squared(to_center - direction * along));
  const float distance = along + copysign(half_chord, square(radius) - distance_squared);
  LightConnection connection =
      connection_towards(direction, distance, cone_pdf(sphere_versine(radius, distance_squared)));
  connection.normal = normalize_or(direction * distance - to_center, -direction);
  return connection;
}

KERNEL_FN LightConnection disc_connection(float radius, float3 to_center, float3 direction) {
  const float cosine = dot(normalize(to_center), direction);
  const float distance = length(to_center) / cosine;
  return connection_towards(direction, distance,
                            solid_angle_pdf(INVERSE_PI / square(radius), distance, cosine));
}

// A point lamp's texture is wrapped round it like a globe; a spot's is projected to fill its cone.
KERNEL_FN void point_lamp_coordinates(const SceneView *scene, GLOBAL const KernelLamp *lamp,
                                      LightConnection *connection) {
  const bool is_spot = lamp->type == LAMP_SPOT;
  const float3 way = transform_direction(FETCH(scene, objects, lamp->object).to_object,
                                         is_spot ? connection->direction : connection->normal);
  if (is_spot) {
    const float scale = safe_divide(lamp->cone, way.z * safe_sqrt(1.0f - square(lamp->cone)));
    connection->u = 0.5f - 0.5f * way.x * scale;
    connection->v = 0.5f - 0.5f * way.y * scale;
  } else {
    const float2 globe = direction_to_equirectangular(make_float3(way.y, way.x, way.z));
    connection->u = globe.x;
    connection->v = globe.y;
  }
}

KERNEL_FN LightConnection point_lamp_sample(const SceneView *scene, GLOBAL const KernelLamp *lamp,
                                            float3 origin, float u, float v) {
  const float3 to_center = unpack3(lamp->position) - origin;
  const float distance_squared = length_squared(to_center);
  const float3 axis = normalize_or(to_center, make_float3(0.0f, 0.0f, 1.0f));
  LightConnection connection;
  if (lamp->radius == 0.0f) {
    connection = connection_towards(axis, sqrt(distance_squared), 1.0f);
    connection.scale = safe_divide(1.0f, distance_squared);
  } else if ((lamp->flags & LAMP_SPHERE) != 0) {
    const float versine = sphere_versine(lamp->radius, distance_squared);
    connection = sphere_connection(lamp->radius, to_center, sample_cone(axis, versine, u, v));
  } else {
    const float2 disc = sample_disc(u, v);
    const float3 offset = basis_to_world(basis_around(axis), make_float3(disc.x, disc.y, 0.0f));
    connection =
        disc_connection(lamp->radius, to_center, normalize(to_center + offset * lamp->radius));
  }
  connection.scale *= spot_scale(scene, lamp, connection.direction, distance_squared);
  if (HAS_FEATURE(scene, SHADED_LIGHTS) && lamp->shader != NO_INDEX) {
    point_lamp_coordinates(scene, lamp, &connection);
  }
  return connection;
}

KERNEL_FN LightConnection point_lamp_intersect(const SceneView *scene,
                                               GLOBAL const KernelLamp *lamp, float3 origin,
                                               float3 direction) {
  const float3 to_center = unpack3(lamp->position) - origin;
  const float distance_squared = length_squared(to_center);
  const float along = dot(to_center, direction);
  const float miss_squared = length_squared(to_center - direction * along);
  const float radius_squared = square(lamp->radius);
  LightConnection connection = no_connection();
  if ((lamp->flags & LAMP_SPHERE) != 0) {
    // As in Cycles, a ray that heads away from a spot's middle misses it, even from inside.
    if ((distance_squared <= radius_squared && lamp->type != LAMP_SPOT) ||
        (along > 0.0f && miss_squared < radius_squared)) {
      connection = sphere_connection(lamp->radius, to_center, direction);
    }
  } else if (along > 0.0f && miss_squared * distance_squared < radius_squared * square(along)) {
    connection = disc_connection(lamp->radius, to_center, direction);
  }
  connection.scale = spot_scale(scene, lamp, direction, distance_squared);
  if (HAS_FEATURE(scene, SHADED_LIGHTS) && lamp->shader != NO_INDEX) {
    point_lamp_coordinates(scene, lamp, &connection);
  }
  return connection;
}

KERNEL_END
