// Reflection from a complex index of refraction, bare or under a thin film. The film follows
// Belcour and Barla 2017, "A Practical Extension to Microfacet Theory for the Modeling of Varying
// Iridescence".
#pragma once

#include "kernel/closure/fresnel.h"

KERNEL_BEGIN

enum {
  OPTICS_NONE,       // The lobe's Reflectance applies.
  OPTICS_REFRACTION, // All that can be refracted is, and nothing is reflected.
  OPTICS_THIN_WALL,  // All goes through, along the mirror image of a reflection.
  OPTICS_DIELECTRIC, // `color` is a factor on the reflectance at normal incidence.
  OPTICS_CONDUCTOR,
  OPTICS_TINTED_METAL, // `color` is the reflectance at 82 degrees.
};

// A thinner film, in nanometres, counts as none.
#define THINNEST_FILM 0.1f

typedef struct {
  float thickness;
  float ior;
} ThinFilm;

typedef struct {
  float3 n, k;
  float3 color;
  ThinFilm film;
  uint kind;
} Optics;

// A complex number for each channel.
typedef struct {
  float3 real, imaginary;
} Complex3;

KERNEL_FN Complex3 complex3(float3 real, float3 imaginary) {
  const Complex3 number = {real, imaginary};
  return number;
}

KERNEL_FN Complex3 complex_product(Complex3 a, Complex3 b) {
  return complex3(a.real * b.real - a.imaginary * b.imaginary,
                  a.real * b.imaginary + a.imaginary * b.real);
}

KERNEL_FN float3 complex_power(Complex3 a) {
  return a.real * a.real + a.imaginary * a.imaginary;
}

// (a - b) / (a + b): the form of Fresnel's equations.
KERNEL_FN Complex3 complex_contrast(Complex3 a, Complex3 b) {
  const Complex3 sum = complex3(a.real + b.real, -a.imaginary - b.imaginary);
  const Complex3 top = complex_product(complex3(a.real - b.real, a.imaginary - b.imaginary), sum);
  const float3 bottom = fmax(complex_power(sum), splat3(1e-20f));
  return complex3(top.real / bottom, top.imaginary / bottom);
}

// The amplitude that the index n + ik reflects, of light polarised along or across the plane.
KERNEL_FN Complex3 reflected_amplitude(float3 n, float3 k, float cosine, bool along) {
  const Complex3 index_squared = complex_product(complex3(n, k), complex3(n, k));
  const Complex3 under =
      complex3(index_squared.real - (1.0f - cosine * cosine), index_squared.imaginary);
  const float3 size = sqrt(complex_power(under));
  const Complex3 root = complex3(sqrt(non_negative(0.5f * (size + under.real))),
                                 sqrt(non_negative(0.5f * (size - under.real))));
  const Complex3 lead = along ? index_squared : complex3(splat3(1.0f), splat3(0.0f));
  return complex_contrast(complex3(lead.real * cosine, lead.imaginary * cosine), root);
}

// The Fourier transform of one bell in a colour's response over wave numbers, in 1 / micrometre.
KERNEL_FN void add_bell(Complex3 *sum, float path, float middle, float width, float3 color) {
  const float2 turn = unit_circle(path * middle);
  const float3 part = color * exp(-0.5f * square(TWO_PI * path * width));
  sum->real += part * turn.x;
  sum->imaginary += part * turn.y;
}

// The mean of exp(2 pi i path / wavelength) over each channel's response. `path` is in micrometres.
KERNEL_FN Complex3 interference_color(float path) {
  Complex3 sum = complex3(splat3(0.0f), splat3(0.0f));
  // Fitted to the CIE 1931 observer in Rec. 709 by tools/fits/thin_film.py.
  add_bell(&sum, path, 1.7025f, 0.0864f, make_float3(3.878f, -0.6526f, -0.0227f));
  add_bell(&sum, path, 1.7202f, 0.0715f, make_float3(-2.0846f, 0.5658f, -0.0094f));
  add_bell(&sum, path, 1.8446f, 0.1012f, make_float3(-0.7881f, 1.1407f, -0.1434f));
  add_bell(&sum, path, 2.0857f, 0.0944f, make_float3(-0.2005f, 0.1751f, -0.5891f));
  add_bell(&sum, path, 2.1588f, 0.1223f, make_float3(0.1835f, -0.217f, 1.6841f));
  add_bell(&sum, path, 2.3155f, 0.0403f, make_float3(0.0117f, -0.012f, 0.0805f));
  return sum;
}

// Airy's sum over the bounces within the film, as a Fourier series in the phase of one round trip.
KERNEL_FN float3 film_reflectance(float top, Complex3 bottom, float path) {
  const float passed = 1.0f - top * top;
  const float3 inner = complex_power(bottom);
  const float3 mean = passed * passed * inner / fmax(1.0f - top * top * inner, splat3(1e-6f));
  const Complex3 round_trip = complex3(bottom.real * -top, bottom.imaginary * -top);
  Complex3 term = complex3(2.0f * (mean - passed), splat3(0.0f));
  float3 sum = top * top + mean;
  for (int order = 1; order <= 3; order++) {
    term = complex_product(term, round_trip);
    sum += complex_product(term, interference_color((float)order * path)).real;
  }
  return sum;
}

// The F82 model's reflectance, with the phase that the index gives.
KERNEL_FN Complex3 with_metal_tint(Complex3 amplitude, float3 n, float3 k, float3 f82,
                                   float cosine) {
  const float3 f0 = complex_power(reflected_amplitude(n, k, 1.0f, false));
  const Reflectance metal = metal_reflectance(f0, metal_edge_through(f0, f82));
  const float3 scale =
      sqrt(safe_divide3(saturate3(reflectance_at(&metal, cosine, 0.0f)), complex_power(amplitude)));
  return complex3(amplitude.real * scale, amplitude.imaginary * scale);
}

KERNEL_CALL float3 optics_reflectance(Optics optics, float cosine) {
  const bool has_film = optics.film.thickness > THINNEST_FILM;
  // The film fades in over its first nanometre.
  const float ior =
      has_film ? interpolate(1.0f, optics.film.ior, smooth_step(optics.film.thickness)) : 1.0f;
  const float inner_squared = refracted_cosine_squared(cosine, ior);
  if (inner_squared <= 0.0f ||
      (optics.kind == OPTICS_DIELECTRIC && refracted_cosine_squared(cosine, optics.n.x) <= 0.0f)) {
    return splat3(1.0f);
  }
  const float inner = sqrt(inner_squared);
  const float3 n = optics.n / ior;
  const float3 k = optics.k / ior;
  float3 sum = splat3(0.0f);
  for (int along = 0; along < 2; along++) {
    Complex3 bottom = reflected_amplitude(n, k, inner, along != 0);
    if (optics.kind == OPTICS_TINTED_METAL) {
      bottom = with_metal_tint(bottom, n, k, optics.color, inner);
    }
    const float top = along != 0 ? (ior * cosine - inner) / (ior * cosine + inner)
                                 : (cosine - ior * inner) / (cosine + ior * inner);
    const float path = 0.002f * ior * optics.film.thickness * inner;
    sum += has_film ? film_reflectance(top, bottom, path) : complex_power(bottom);
  }
  const float3 reflectance = saturate3(0.5f * sum);
  if (optics.kind != OPTICS_DIELECTRIC) {
    return reflectance;
  }
  // The tint fades out as the reflectance nears one.
  const float3 share =
      saturate3((1.0f - reflectance) / fmax(1.0f - f0_from_ior(optics.n.x), 1e-4f));
  return reflectance * (1.0f + (optics.color - 1.0f) * share);
}

KERNEL_END
