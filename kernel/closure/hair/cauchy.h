// The Hair BSDF: one lobe of reflection or transmission, shaped so that it can be sampled exactly,
// after Ou, Xie, Krishnamachari and Pellacini 2012, "ISHair: Importance Sampling for Hair
// Scattering". Roughnesses are widths in radians.
#pragma once

#include "kernel/closure/hair/fibre.h"

KERNEL_BEGIN

// A Cauchy distribution, cut to a range.
typedef struct {
  float width;
  float low, high; // The arctangents of the range's ends, in widths.
} CutCauchy;

KERNEL_FN CutCauchy cut_cauchy(float width, float low, float high) {
  const CutCauchy cauchy = {width, fast_atan2(low, width), fast_atan2(high, width)};
  return cauchy;
}

KERNEL_FN float cauchy_density(CutCauchy cauchy, float x) {
  return cauchy.width / ((square(x) + square(cauchy.width)) * (cauchy.high - cauchy.low));
}

KERNEL_FN float sample_cauchy(CutCauchy cauchy, float u) {
  const float angle = interpolate(cauchy.low, cauchy.high, u);
  return cauchy.width * safe_divide(fast_sin(angle), fast_cos(angle));
}

// Of the mean of the two inclinations, less the tilt.
KERNEL_FN CutCauchy half_angle_distribution(const HairLobe *lobe, float inclination) {
  const float middle = 0.5f * inclination - lobe->tilt;
  return cut_cauchy(lobe->longitudinal, middle - 0.25f * PI, middle + 0.25f * PI);
}

// The lobe's value is this too.
KERNEL_FN float cauchy_hair_density(const HairLobe *lobe, float3 incoming, float3 outgoing) {
  const float inclination = fast_atan2(incoming.z, incoming.x);
  const float cosine = azimuthal_length(outgoing);
  const float half_angle = 0.5f * (inclination + fast_atan2(outgoing.z, cosine)) - lobe->tilt;
  const float azimuth = fabs(fast_atan2(outgoing.y, outgoing.x));
  const float around =
      lobe->kind == HAIR_REFLECTION
          ? 0.25f * fast_cos(0.5f * fmin(azimuth / lobe->azimuthal, PI)) / lobe->azimuthal
          : cauchy_density(cut_cauchy(lobe->azimuthal, -0.5f * PI, 0.5f * PI), PI - azimuth);
  const bool is_in_range = cosine > 1e-3f && (lobe->kind == HAIR_REFLECTION || outgoing.x < 0.0f);
  return is_in_range
             ? fmax(around, 0.0f) * 0.5f *
                   cauchy_density(half_angle_distribution(lobe, inclination), half_angle) / cosine
             : 0.0f;
}

KERNEL_FN float3 sample_cauchy_hair(const HairLobe *lobe, float3 incoming, float u, float v) {
  const float inclination = fast_atan2(incoming.z, incoming.x);
  const float half_angle = sample_cauchy(half_angle_distribution(lobe, inclination), u);
  const float azimuth =
      lobe->kind == HAIR_REFLECTION
          ? 2.0f * asin(2.0f * v - 1.0f) * lobe->azimuthal
          : PI + sample_cauchy(cut_cauchy(lobe->azimuthal, -0.5f * PI, 0.5f * PI), v);
  return fibre_direction(fast_sin(2.0f * (half_angle + lobe->tilt) - inclination),
                         azimuth / TWO_PI);
}

KERNEL_END
