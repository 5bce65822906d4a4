// The isotropic GGX distribution of microfacet normals, with Smith's masking (Heitz 2014). The
// visible normals (VNDF) are sampled by spherical caps: Dupuy and Benyoub 2023, "Sampling Visible
// GGX Normals with Spherical Caps".
#pragma once

#include "kernel/sampling/warp.h"

KERNEL_BEGIN

KERNEL_FN float ggx_density(float alpha, float3 normal, float3 facet) {
  // The cross product keeps the sine precise in the narrowest lobes.
  const float sine_squared = length_squared(cross(normal, facet));
  const float alpha_squared = alpha * alpha;
  return alpha_squared * INVERSE_PI /
         square(sine_squared + alpha_squared * square(dot(normal, facet)));
}

KERNEL_FN float ggx_lambda(float alpha, float cosine) {
  const float tangent_squared = fmax(1.0f / fmax(cosine * cosine, 1e-20f) - 1.0f, 0.0f);
  return 0.5f * (fast_sqrt(1.0f + alpha * alpha * tangent_squared) - 1.0f);
}

// A normal visible from `incoming`: Dupuy and Benyoub 2023, "Sampling Visible GGX Normals with
// Spherical Caps".
KERNEL_FN float3 ggx_sample_facet(float alpha, float3 normal, float3 incoming, float u, float v) {
  const Basis basis = basis_around(normal);
  const float3 stretch = make_float3(alpha, alpha, 1.0f);
  const float3 view = normalize(basis_to_local(basis, incoming) * stretch);
  const float3 facet = (view + sample_cap(1.0f + view.z, u, v)) * stretch;
  return basis_to_world(basis, normalize_or(facet, make_float3(0.0f, 0.0f, 1.0f)));
}

KERNEL_END
