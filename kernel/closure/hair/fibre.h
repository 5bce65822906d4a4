// What the lobes of hair have in common. Directions are in the fibre's frame: z runs along it, x
// points to the viewer as far as that allows, and y is across.
#pragma once

#include "kernel/closure/fresnel.h"
#include "kernel/closure/lobe.h"

KERNEL_BEGIN

enum { HAIR_REFLECTION, HAIR_TRANSMISSION, HAIR_CHIANG, HAIR_HUANG };

typedef struct {
  Basis frame;
  float3 weight;
  uint kind;
  float offset; // Where the ray meets the fibre: from -1 to 1 along y.
  float tilt;   // Of the scales, towards z.
  // Each model has its own measure of these.
  float longitudinal, azimuthal;
  // The rest are those of Principled Hair.
  float3 absorption; // Over one radius.
  float ior;
  float coat;    // Chiang's `longitudinal` for the first reflection.
  float3 shares; // Huang's factors on R, TT, and TRT with the rest.
  float aspect;  // His fibre's minor axis over its major one,
  float2 major;  // and the direction of the latter.
} HairLobe;

KERNEL_FN float azimuthal_length(float3 direction) {
  return sqrt(square(direction.x) + square(direction.y));
}

KERNEL_FN float3 fibre_direction(float sine, float turns) {
  const float2 circle = unit_circle(turns);
  const float cosine = safe_sqrt(1.0f - square(sine));
  return make_float3(circle.x * cosine, circle.y * cosine, sine);
}

// exp(-x) I0(x), by the power series, and for large x by the asymptotic one.
KERNEL_FN float scaled_bessel_i0(float x) {
  if (x > 6.0f) {
    const float step = 1.0f / (8.0f * x);
    return (1.0f + step * (1.0f + step * (4.5f + step * 37.5f))) * rsqrt(TWO_PI * x);
  }
  float sum = 1.0f;
  for (int k = 10; k > 0; k--) {
    sum = 1.0f + sum * (0.25f * x * x) / (float)(k * k);
  }
  return sum * exp(-x);
}

// The density of the sine of the outgoing inclination, about the mirror image of the incoming one:
// d'Eon et al. 2011, "An Energy-Conserving Hair Reflectance Model". Inclinations are a cosine and a
// sine.
KERNEL_FN float longitudinal_density(float2 incoming, float2 outgoing, float variance) {
  const float versine = 0.5f * (square(incoming.x - outgoing.x) + square(incoming.y + outgoing.y));
  return exp(-versine / variance) * scaled_bessel_i0(incoming.x * outgoing.x / variance) /
         (variance * (1.0f - exp(-2.0f / variance)));
}

// The sine: d'Eon, Marschner and Hanika 2013, "Importance Sampling for Physically-Based Hair Fiber
// Models".
KERNEL_FN float sample_longitudinal(float2 incoming, float variance, float u, float v) {
  const float versine = -variance * log(fmax(1.0f - u + u * exp(-2.0f / variance), 1e-30f));
  const float sine = safe_sqrt(versine * (2.0f - versine)) * unit_circle(v).x * incoming.x -
                     (1.0f - versine) * incoming.y;
  return clamp(sine, -1.0f, 1.0f);
}

KERNEL_FN float2 inclination_of(float3 direction) {
  return make_float2(azimuthal_length(direction), direction.z);
}

// The light that leaves after 0, 1 and 2 crossings of the fibre (R, TT and TRT), and after more.
#define HAIR_ORDERS 4
typedef struct {
  float3 of[HAIR_ORDERS];
} HairOrders;

// Picks an order by its share of `total`, and leaves `random` uniform.
KERNEL_FN uint pick_order(const HairOrders *orders, float total, float *random) {
  float rest = *random * total;
  uint order = 0;
  for (; order < HAIR_ORDERS - 1 && rest >= average(orders->of[order]); order++) {
    rest -= average(orders->of[order]);
  }
  *random = fmin(safe_divide(rest, average(orders->of[order])), BELOW_ONE);
  return order;
}

KERNEL_FN float3 sum_of_orders(const HairOrders *orders) {
  return orders->of[0] + orders->of[1] + orders->of[2] + orders->of[3];
}

KERNEL_END
