// The part of a ray that a spot, or an area lamp of narrow spread, can light.
#pragma once

#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

// Distances along a ray. It is empty unless `start` is less than `end`.
typedef struct {
  float start, end;
} Interval;

// For a cone whose apex is at zero, and whose half angle is acute. `direction` may have any length.
KERNEL_FN Interval clip_to_cone(Interval span, float3 origin, float3 direction, float3 axis,
                                float cosine) {
  const float height = dot(origin, axis);
  const float rise = dot(direction, axis);
  const float a = square(rise) - square(cosine) * length_squared(direction);
  const float b = rise * height - square(cosine) * dot(origin, direction);
  const float c = square(height) - square(cosine) * length_squared(origin);
  const float middle = safe_divide(-b, a);
  const float half_width = safe_divide(safe_sqrt(b * b - a * c), fabs(a));
  // The equation holds for the cone's mirror image too.
  if (a < 0.0f) {
    span.start = fmax(span.start, middle - half_width);
    span.end = height + rise * middle > 0.0f ? fmin(span.end, middle + half_width) : 0.0f;
  } else if (rise > 0.0f) {
    span.start = fmax(span.start, middle + half_width);
  } else {
    span.end = fmin(span.end, middle - half_width);
  }
  return span;
}

KERNEL_FN bool lamp_has_beam(GLOBAL const KernelLamp *lamp) {
  return lamp->type == LAMP_SPOT ? lamp->cone > 0.1f
                                 : (lamp->flags & LAMP_SPREAD) != 0 && lamp->cone < 10.0f;
}

// The apex lies behind the lamp, so that the cone holds all of it.
KERNEL_FN Interval clip_to_beam(const SceneView *scene, GLOBAL const KernelLamp *lamp,
                                Interval span, float3 origin, float3 direction) {
  const bool is_spot = lamp->type == LAMP_SPOT;
  const float cosine = is_spot ? lamp->cone : 1.0f / sqrt(1.0f + square(lamp->cone));
  const float radius = is_spot ? lamp->radius : sqrt(square(lamp->half_u) + square(lamp->half_v));
  float3 axis = unpack3(lamp->direction);
  origin += axis * safe_divide(radius, safe_sqrt(1.0f - square(cosine))) - unpack3(lamp->position);
  if (is_spot) {
    const Transform to_lamp = FETCH(scene, objects, lamp->object).to_object;
    origin = transform_direction(to_lamp, origin);
    direction = transform_direction(to_lamp, direction);
    axis = make_float3(0.0f, 0.0f, -1.0f);
  }
  return clip_to_cone(span, origin, direction, axis, cosine);
}

KERNEL_END
