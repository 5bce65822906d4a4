// A smooth, round fibre whose lobes are then blurred: Chiang, Bitterli, Tappan and Burley 2016, "A
// Practical and Controllable Hair and Fur Model for Production Path Tracing". `longitudinal` is a
// variance, and `azimuthal` the scale of a logistic distribution.
#pragma once

#include "kernel/closure/hair/fibre.h"

KERNEL_BEGIN

typedef struct {
  HairOrders orders;
  float entry, refracted; // The angles from the normal outside and inside, seen along the fibre.
} SmoothFibre;

KERNEL_FN SmoothFibre cross_smooth_fibre(const HairLobe *lobe, float3 incoming) {
  const float inside = safe_sqrt(square(lobe->ior) - square(incoming.z));
  const float sine = clamp(safe_divide(lobe->offset * incoming.x, inside), -1.0f, 1.0f);
  const float3 crossing = exp(lobe->absorption * (-2.0f * safe_sqrt(1.0f - square(sine)) *
                                                  lobe->ior / fmax(inside, 1e-6f)));
  const float reflectance =
      fresnel_dielectric(incoming.x * safe_sqrt(1.0f - square(lobe->offset)), lobe->ior);
  const float3 again = crossing * reflectance;
  SmoothFibre fibre;
  fibre.orders.of[0] = splat3(reflectance);
  fibre.orders.of[1] = crossing * square(1.0f - reflectance);
  fibre.orders.of[2] = fibre.orders.of[1] * again;
  fibre.orders.of[3] = fibre.orders.of[2] * safe_divide3(again, 1.0f - again);
  fibre.entry = asin(lobe->offset);
  fibre.refracted = asin(sine);
  return fibre;
}

KERNEL_FN float order_variance(const HairLobe *lobe, uint order) {
  return order == 0 ? lobe->coat : lobe->longitudinal * (order == 1 ? 0.25f : 4.0f);
}

// The incoming inclination, as the scales turn it for one order.
KERNEL_FN float2 tilted_inclination(const HairLobe *lobe, float3 incoming, uint order) {
  const float times = order == 0 ? -2.0f : order == 1 ? 1.0f : order == 2 ? 4.0f : 0.0f;
  const float2 turn = unit_circle(times * lobe->tilt / TWO_PI);
  return make_float2(fabs(incoming.x * turn.x - incoming.z * turn.y),
                     incoming.z * turn.x + incoming.x * turn.y);
}

// In turns.
KERNEL_FN float order_azimuth(const SmoothFibre *fibre, uint order) {
  return (fibre->entry - (float)order * fibre->refracted) * INVERSE_PI + 0.5f * (float)order;
}

// The share of a logistic distribution that lies beyond pi.
KERNEL_FN float logistic_tail(float scale) {
  const float tail = exp(-PI / scale);
  return tail / (1.0f + tail);
}

KERNEL_FN float azimuthal_density(float turns, float scale) {
  const float falloff = exp(-TWO_PI * fabs(turns - floor(turns + 0.5f)) / scale);
  return falloff / (scale * square(1.0f + falloff) * (1.0f - 2.0f * logistic_tail(scale)));
}

KERNEL_FN BsdfValue chiang_evaluate(const HairLobe *lobe, float3 incoming, float3 outgoing) {
  const SmoothFibre fibre = cross_smooth_fibre(lobe, incoming);
  const float turns = fast_atan2(outgoing.y, outgoing.x) / TWO_PI;
  BsdfValue sum = no_bsdf_value();
  for (uint order = 0; order < HAIR_ORDERS; order++) {
    const float around =
        order < HAIR_ORDERS - 1
            ? azimuthal_density(turns - order_azimuth(&fibre, order), lobe->azimuthal)
            : 1.0f / TWO_PI;
    const float along = longitudinal_density(tilted_inclination(lobe, incoming, order),
                                             inclination_of(outgoing), order_variance(lobe, order));
    sum.value += fibre.orders.of[order] * (along * around);
  }
  sum.pdf = safe_divide(average(sum.value), average(sum_of_orders(&fibre.orders)));
  return sum;
}

KERNEL_FN float3 chiang_sample(const HairLobe *lobe, float3 incoming, float3 random, uint *picked) {
  const SmoothFibre fibre = cross_smooth_fibre(lobe, incoming);
  float rest = random.z;
  const uint order = pick_order(&fibre.orders, average(sum_of_orders(&fibre.orders)), &rest);
  *picked = order;
  const float sine = sample_longitudinal(tilted_inclination(lobe, incoming, order),
                                         order_variance(lobe, order), rest, random.y);
  const float tail = logistic_tail(lobe->azimuthal);
  const float quantile = clamp(interpolate(tail, 1.0f - tail, random.x), 1e-30f, BELOW_ONE);
  const float aside = clamp(lobe->azimuthal * log(quantile / (1.0f - quantile)), -PI, PI);
  return fibre_direction(
      sine, order < HAIR_ORDERS - 1 ? order_azimuth(&fibre, order) + aside / TWO_PI : random.x);
}

KERNEL_END
