// Distributions of microfacet normals other than round GGX: anisotropic GGX, Beckmann's, and
// Ashikhmin and Shirley's (2000, "An Anisotropic Phong BRDF Model").
#pragma once

#include "kernel/closure/ggx.h"

KERNEL_BEGIN

enum { SHAPE_ROUND_GGX, SHAPE_GGX, SHAPE_BECKMANN, SHAPE_ASHIKHMIN_SHIRLEY };

typedef struct {
  float3 tangent;
  float alpha_x, alpha_y;
  uint kind;
} FacetShape;

// What the facets contribute to a lobe's value, cosine included, and to its density. Both lack the
// Jacobian from facets to directions.
typedef struct {
  float value, pdf;
} FacetTerms;

KERNEL_FN FacetTerms smith_terms(float density, float cosine_in, float lambda_in,
                                 float lambda_out) {
  const float seen = fast_divide(density, cosine_in);
  const FacetTerms terms = {fast_divide(seen, 1.0f + lambda_in + lambda_out),
                            fast_divide(seen, 1.0f + lambda_in)};
  return terms;
}

KERNEL_FN float shape_lambda(FacetShape shape, float3 direction) {
  const float slope_squared =
      (square(shape.alpha_x * direction.x) + square(shape.alpha_y * direction.y)) /
      fmax(square(direction.z), 1e-20f);
  if (shape.kind != SHAPE_BECKMANN) {
    return 0.5f * (sqrt(1.0f + slope_squared) - 1.0f);
  }
  const float a = rsqrt(fmax(slope_squared, 0.01f));
  return fmax(0.5f * (exp(-a * a) * rsqrt(PI) / a - erfc(a)), 0.0f);
}

// Ashikhmin and Shirley 2000, "An Anisotropic Phong BRDF Model", without its Fresnel term.
KERNEL_FN float phong_value(FacetShape shape, float3 incoming, float3 outgoing, float3 facet) {
  const float power_x = 2.0f / square(shape.alpha_x) - 2.0f;
  const float power_y = 2.0f / square(shape.alpha_y) - 2.0f;
  const float sine_squared = square(facet.x) + square(facet.y);
  // log(cosine) / sine^2, which rounding would spoil in narrow lobes.
  const float falloff = sine_squared > 1e-3f ? log(fmax(facet.z, 1e-6f)) / sine_squared : -0.5f;
  const float lobe = exp(falloff * (power_x * square(facet.x) + power_y * square(facet.y)));
  return lobe * sqrt(power_x + 1.0f) * sqrt(power_y + 1.0f) * outgoing.z /
         (TWO_PI * fmax(dot(facet, incoming) * fmax(incoming.z, outgoing.z), 1e-6f));
}

// Ashikhmin and Shirley's lobe is sampled as GGX, whose tails cover it.
KERNEL_CALL FacetTerms shape_terms(FacetShape shape, float3 normal, float3 incoming,
                                   float3 outgoing, float3 facet) {
  const Basis basis = basis_along(normal, shape.tangent);
  incoming = basis_to_local(basis, incoming);
  outgoing = basis_to_local(basis, outgoing);
  facet = basis_to_local(basis, facet);
  const float lean = square(facet.x / shape.alpha_x) + square(facet.y / shape.alpha_y);
  const float up = fmax(square(facet.z), 1e-12f);
  const float density =
      shape.kind == SHAPE_BECKMANN ? exp(-lean / up) / square(up) : 1.0f / square(lean + up);
  FacetTerms terms = smith_terms(density / (PI * shape.alpha_x * shape.alpha_y), incoming.z,
                                 shape_lambda(shape, incoming), shape_lambda(shape, outgoing));
  if (shape.kind == SHAPE_ASHIKHMIN_SHIRLEY) {
    terms.value = phong_value(shape, incoming, outgoing, facet);
  }
  return terms;
}

// The slope x, with density proportional to (cosine - x sine) exp(-x^2), below which a share `u`
// lies. The logarithm of that share is concave, so Newton's method on it cannot go astray.
KERNEL_FN float beckmann_slope(float cosine, float sine, float u) {
  const float steepest = 4.0f;
  const float last = fmin(cosine / fmax(sine, 1e-6f), steepest);
  float slope = last;
  float wanted = 0.0f;
  for (int i = 0; i < 12; i++) {
    const float bell = exp(-slope * slope);
    const float below = cosine * sqrt(PI) * erfc(-slope) + sine * bell;
    wanted = i == 0 ? below * fmax(u, 1e-6f) : wanted;
    const float rise = fmax(2.0f * (cosine - slope * sine) * bell, 1e-12f);
    slope = clamp(i == 0 ? -1.0f : slope + log(wanted / below) * below / rise, -steepest, last);
  }
  return slope;
}

// A normal visible from `incoming`: Heitz and d'Eon 2014.
KERNEL_CALL float3 shape_sample_facet(FacetShape shape, float3 normal, float3 incoming, float u,
                                      float v) {
  const Basis basis = basis_along(normal, shape.tangent);
  const float3 up = make_float3(0.0f, 0.0f, 1.0f);
  const float3 stretch = make_float3(shape.alpha_x, shape.alpha_y, 1.0f);
  const float3 view = normalize(basis_to_local(basis, incoming) * stretch);
  float3 facet = view + sample_cap(1.0f + view.z, u, v);
  if (shape.kind == SHAPE_BECKMANN) {
    const Basis seen = basis_along(up, view);
    facet = up - seen.x * beckmann_slope(view.z, dot(view, seen.x), u) -
            seen.y * beckmann_slope(1.0f, 0.0f, v);
  }
  return basis_to_world(basis, normalize_or(facet * stretch, up));
}

KERNEL_END
