// Build tool: integrates the kernel's own GGX lobe to give the tables of kernel/layout/shading.h.
//
// usage: tandem-make-ggx-tables OUTPUT.inc
#include "kernel/closure/fresnel.h"
#include "kernel/closure/ggx.h"
#include "kernel/layout/shading.h"
#include "kernel/sampling/sobol.h"

#include <fstream>
#include <iostream>
#include <vector>

using namespace tandem::kernel;

namespace {

constexpr uint sample_count = 4096;

float grid(int index, int size) {
  return static_cast<float>(index) / static_cast<float>(size - 1);
}

// The mean of integrand(cosine at the facet, weight of the reflection) over the visible facets.
// A facet that reflects into the surface counts as zero.
template <class Integrand>
float mean_over_facets(float roughness, float cosine, Integrand integrand) {
  const float alpha = fmax(square(roughness), 1e-4f);
  const float up = fmax(cosine, 1e-4f);
  const float3 incoming = make_float3(safe_sqrt(1.0f - up * up), 0.0f, up);
  const float masking = 1.0f + ggx_lambda(alpha, up);
  double sum = 0.0;
  for (uint i = 0; i < sample_count; i++) {
    const float3 random = sampler_draw(sampler_for(0, i, 0), 0);
    const float3 facet = ggx_sample_facet(alpha, {0.0f, 0.0f, 1.0f}, incoming, random.x, random.y);
    const float out = mirror(incoming, facet).z;
    if (out > 0.0f) {
      sum += integrand(dot(facet, incoming), masking / (masking + ggx_lambda(alpha, out)));
    }
  }
  return static_cast<float>(sum / sample_count);
}

float albedo(float roughness, float cosine) {
  return mean_over_facets(roughness, cosine, [](float, float weight) { return weight; });
}

float mean_albedo(float roughness) {
  constexpr int steps = 64;
  float sum = 0.0f;
  for (int i = 0; i < steps; i++) {
    const float cosine = (static_cast<float>(i) + 0.5f) / steps;
    sum += 2.0f * cosine * albedo(roughness, cosine) / steps;
  }
  return sum;
}

float fresnel_rise(float roughness, float cosine, float fourth_root_of_f0) {
  const float ior = ior_from_f0(square(square(fmax(fourth_root_of_f0, 0.01f))));
  const float f0 = f0_from_ior(ior);
  return mean_over_facets(roughness, cosine, [&](float facet_cosine, float) {
    return saturate((fresnel_dielectric(facet_cosine, ior) - f0) / (1.0f - f0));
  });
}

float schlick_rise(float roughness, float cosine) {
  return mean_over_facets(roughness, cosine,
                          [](float facet_cosine, float) { return pow(1.0f - facet_cosine, 5.0f); });
}

float glass_albedo(float roughness, float cosine, float fourth_root_of_f0, bool inside) {
  constexpr uint count = 512;
  const float outer_ior = ior_from_f0(square(square(fmax(fourth_root_of_f0, 0.01f))));
  const float ior = inside ? 1.0f / outer_ior : outer_ior;
  const float alpha = fmax(square(roughness), 1e-4f);
  const float up = fmax(cosine, 1e-4f);
  const float3 incoming = make_float3(safe_sqrt(1.0f - up * up), 0.0f, up);
  const float masking = 1.0f + ggx_lambda(alpha, up);
  const auto escaping = [&](float height) {
    return height > 0.0f ? masking / (masking + ggx_lambda(alpha, height)) : 0.0f;
  };
  float sum = 0.0f;
  for (uint i = 0; i < count; i++) {
    const float3 random = sampler_draw(sampler_for(0, i, 0), 0);
    const float3 facet = ggx_sample_facet(alpha, {0.0f, 0.0f, 1.0f}, incoming, random.x, random.y);
    const float facing = dot(facet, incoming);
    sum += interpolate(escaping(-refracted_direction(incoming, facet, ior).z),
                       escaping(mirror(incoming, facet).z), fresnel_dielectric(facing, ior));
  }
  return sum / count;
}

float mean_glass_albedo(float roughness, float fourth_root_of_f0, bool inside) {
  constexpr int steps = 8;
  float sum = 0.0f;
  for (int i = 0; i < steps; i++) {
    const float cosine = sqrt((static_cast<float>(i) + 0.5f) / steps);
    sum += glass_albedo(roughness, cosine, fourth_root_of_f0, inside) / steps;
  }
  return sum;
}

std::vector<float> tables() {
  std::vector<float> values;
  constexpr int n = GGX_ALBEDO_SIZE;
  constexpr int m = GGX_FRESNEL_SIZE;
  values.reserve(GGX_TABLES_SIZE);
  for (int i = 0; i < n * n; i++) {
    values.push_back(albedo(grid(i % n, n), grid(i / n, n)));
  }
  for (int i = 0; i < n; i++) {
    values.push_back(mean_albedo(grid(i, n)));
  }
  for (int i = 0; i < m * m * m; i++) {
    values.push_back(fresnel_rise(grid(i % m, m), grid(i / m % m, m), grid(i / m / m, m)));
  }
  for (int i = 0; i < 2 * m * m * m; i++) {
    values.push_back(
        glass_albedo(grid(i % m, m), grid(i / m % m, m), grid(i / m / m % m, m), i >= m * m * m));
  }
  for (int i = 0; i < 2 * m * m; i++) {
    values.push_back(mean_glass_albedo(grid(i % m, m), grid(i / m % m, m), i >= m * m));
  }
  for (int i = 0; i < n * n; i++) {
    values.push_back(schlick_rise(grid(i % n, n), grid(i / n, n)));
  }
  return values;
}

} // namespace

int main(int count, char **arguments) {
  std::ofstream file(count == 2 ? arguments[1] : "");
  for (const float value : tables()) {
    file << std::fixed << value << "f,\n";
  }
  if (!file.flush()) {
    std::cerr << "usage: tandem-make-ggx-tables OUTPUT.inc, in a folder that can be written\n";
    return 1;
  }
  return 0;
}
