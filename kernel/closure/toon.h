// A cone of even brightness with a soft edge, around the normal or the mirror direction. `first` is
// the angle at which it starts to fade, and `second` the angle over which it does.
#pragma once

#include "kernel/closure/broad_lobe.h"
#include "kernel/sampling/warp.h"

KERNEL_BEGIN

KERNEL_FN float3 toon_axis(const DiffuseLobe *lobe, float3 incoming) {
  return lobe->kind == LOBE_GLOSSY_TOON ? mirror(incoming, lobe->normal) : lobe->normal;
}

KERNEL_FN float toon_versine(const DiffuseLobe *lobe) {
  return 2.0f * square(fast_sin(0.5f * fmin(lobe->first + lobe->second, 0.5f * PI)));
}

KERNEL_FN BsdfValue toon_evaluate(const DiffuseLobe *lobe, float3 incoming, float3 outgoing) {
  const float half_chord = 0.5f * length(outgoing - toon_axis(lobe, incoming));
  const float versine = toon_versine(lobe);
  BsdfValue result = no_bsdf_value();
  if (2.0f * square(half_chord) < versine) {
    const float fade = safe_divide(2.0f * asin(half_chord) - lobe->first, lobe->second);
    const bool above = dot(lobe->normal, outgoing) > 0.0f &&
                       (lobe->kind == LOBE_TOON || dot(lobe->normal, incoming) > 0.0f);
    result.pdf = cone_pdf(versine);
    result.value = lobe->color * (above ? result.pdf * saturate(1.0f - fade) : 0.0f);
  }
  return result;
}

KERNEL_END
