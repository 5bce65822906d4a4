// A line from a receiving point to a point on a light.
#pragma once

#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

// The point that light is gathered for.
typedef struct {
  float3 position;
  float3 normal; // Zero if light counts from all sides.
  float time;
} Receiver;

typedef struct {
  float3 direction;
  float distance; // FAR_AWAY for a sun or the world.
  float3 normal;  // Of the light.
  float u, v;     // On the light.
  float scale;    // On the lamp's emission: cone, spread, and a point's inverse square.
  float pdf;      // Per solid angle, given the light; 1 for a light of no size; 0 if there is none.
} LightConnection;

KERNEL_FN LightConnection connection_towards(float3 direction, float distance, float pdf) {
  LightConnection connection;
  connection.direction = direction;
  connection.distance = distance;
  connection.normal = -direction;
  connection.u = 0.0f;
  connection.v = 0.0f;
  connection.scale = 1.0f;
  connection.pdf = pdf;
  return connection;
}

KERNEL_FN LightConnection no_connection(void) {
  return connection_towards(splat3(0.0f), 0.0f, 0.0f);
}

// From a density per area to one per solid angle.
KERNEL_FN float solid_angle_pdf(float area_pdf, float distance, float cosine) {
  return safe_divide(area_pdf * distance * distance, fabs(cosine));
}

KERNEL_END
