// Area lights: one-sided rectangles and ellipses, whose beam may be narrowed as by a grid.
#pragma once

#include "kernel/light/connection.h"
#include "kernel/sampling/spherical_rectangle.h"
#include "kernel/sampling/warp.h"

KERNEL_BEGIN

// Under this many steradians, sampling by area is as good, cheaper and more precise.
#define MIN_SAMPLED_SOLID_ANGLE 0.02f

// How a receiver samples the lamp. Sampling and intersection share it, so their densities agree.
typedef struct {
  float2 foot;          // The receiver over the lamp's plane, from the lamp's middle.
  ViewedRectangle lit;  // The part of the lamp's bounds whose beam can reach the receiver.
  float area;           // Of what is sampled; not positive if no light arrives.
  float solid_angle;    // Zero when sampling by area.
  bool samples_ellipse; // The whole ellipse, when that is smaller than `lit`.
} AreaView;

KERNEL_FN AreaView area_lamp_view(GLOBAL const KernelLamp *lamp, float3 origin) {
  const float3 offset = origin - unpack3(lamp->position);
  AreaView view;
  view.foot = make_float2(dot(offset, unpack3(lamp->axis_u)), dot(offset, unpack3(lamp->axis_v)));
  view.lit.distance = dot(offset, unpack3(lamp->direction));
  const float reach = (lamp->flags & LAMP_SPREAD) != 0 ? view.lit.distance * lamp->cone : FAR_AWAY;
  view.lit.x0 = fmax(-lamp->half_u - view.foot.x, -reach);
  view.lit.x1 = fmin(lamp->half_u - view.foot.x, reach);
  view.lit.y0 = fmax(-lamp->half_v - view.foot.y, -reach);
  view.lit.y1 = fmin(lamp->half_v - view.foot.y, reach);
  view.area = fmax(view.lit.x1 - view.lit.x0, 0.0f) * fmax(view.lit.y1 - view.lit.y0, 0.0f);
  if (view.lit.distance <= 0.0f) {
    view.area = 0.0f;
  }
  const float ellipse_area = PI * lamp->half_u * lamp->half_v;
  view.samples_ellipse = (lamp->flags & LAMP_ELLIPSE) != 0 && ellipse_area < view.area;
  view.solid_angle = 0.0f;
  if (view.samples_ellipse) {
    view.area = ellipse_area;
  } else if (view.area > MIN_SAMPLED_SOLID_ANGLE * square(view.lit.distance)) {
    const float solid_angle = rectangle_solid_angle(view.lit);
    view.solid_angle = solid_angle > MIN_SAMPLED_SOLID_ANGLE ? solid_angle : 0.0f;
  }
  return view;
}

// To the point (x, y) of the lamp's plane, measured from the receiver's foot.
KERNEL_FN LightConnection area_lamp_connection(GLOBAL const KernelLamp *lamp, const AreaView *view,
                                               float x, float y) {
  const float u = (x + view->foot.x) / lamp->half_u;
  const float v = (y + view->foot.y) / lamp->half_v;
  if ((lamp->flags & LAMP_ELLIPSE) != 0 && u * u + v * v > 1.0f) {
    return no_connection();
  }
  const float height = view->lit.distance;
  const float3 line =
      unpack3(lamp->axis_u) * x + unpack3(lamp->axis_v) * y - unpack3(lamp->direction) * height;
  const float distance = length(line);
  const float pdf = view->solid_angle > 0.0f
                        ? 1.0f / view->solid_angle
                        : solid_angle_pdf(1.0f / view->area, distance, height / distance);
  LightConnection connection = connection_towards(line / distance, distance, pdf);
  connection.normal = unpack3(lamp->direction);
  connection.u = 0.5f + 0.5f * u;
  connection.v = 0.5f + 0.5f * v;
  if ((lamp->flags & LAMP_SPREAD) != 0) {
    connection.scale = fmax(lamp->cone - sqrt(x * x + y * y) / height, 0.0f) * lamp->cone_scale;
  }
  return connection;
}

KERNEL_FN LightConnection area_lamp_sample(GLOBAL const KernelLamp *lamp, float3 origin, float u,
                                           float v) {
  const AreaView view = area_lamp_view(lamp, origin);
  if (view.area <= 0.0f) {
    return no_connection();
  }
  float2 place;
  if (view.samples_ellipse) {
    const float2 disc = sample_disc(u, v);
    place = make_float2(disc.x * lamp->half_u - view.foot.x, disc.y * lamp->half_v - view.foot.y);
  } else if (view.solid_angle > 0.0f) {
    place = sample_spherical_rectangle(view.lit, u, v);
  } else {
    place = make_float2(interpolate(view.lit.x0, view.lit.x1, u),
                        interpolate(view.lit.y0, view.lit.y1, v));
  }
  return area_lamp_connection(lamp, &view, place.x, place.y);
}

KERNEL_FN LightConnection area_lamp_intersect(GLOBAL const KernelLamp *lamp, float3 origin,
                                              float3 direction) {
  const float approach = -dot(direction, unpack3(lamp->direction));
  if (approach <= 0.0f) {
    return no_connection();
  }
  const AreaView view = area_lamp_view(lamp, origin);
  const float distance = view.lit.distance / approach;
  const float x = distance * dot(direction, unpack3(lamp->axis_u));
  const float y = distance * dot(direction, unpack3(lamp->axis_v));
  const bool inside = x >= view.lit.x0 && x <= view.lit.x1 && y >= view.lit.y0 && y <= view.lit.y1;
  return view.area > 0.0f && inside ? area_lamp_connection(lamp, &view, x, y) : no_connection();
}

KERNEL_END
