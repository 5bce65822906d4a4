// A sum of scattered wave packets, as a complex number. Lagae et al. 2009, "Procedural Noise using
// Sparse Gabor Convolution"; Tricard et al. 2019, "Procedural Phasor Noise".
#pragma once

#include "kernel/svm/pattern/lattice.h"

KERNEL_BEGIN

#define GABOR_PACKETS_PER_CELL 8

typedef struct {
  uint dimensions; // 2, with a z of zero, or 3.
  SvmVector vector;
  SvmFloat scale, frequency, anisotropy;
  SvmFloat inclination, azimuth; // Of the waves' direction, in radians.
  SvmFloat real, imaginary;
} SvmGabor;

// The first `count` of a cell's three random numbers with this serial number; the others are zero.
KERNEL_FN float3 gabor_random(uint dimensions, float3 cell, uint serial, uint count) {
  const bool is_flat = dimensions == 2;
  const float4 k =
      is_flat ? make_float4(cell.x, cell.y, (float)serial, 0.0f) : with_w(cell, (float)serial);
  const float4 second =
      is_flat ? make_float4(k.z, k.x, k.y, 0.0f) : make_float4(k.z, k.x, k.w, k.y);
  return make_float3(white_noise(dimensions + 1, k),
                     count > 1 ? white_noise(dimensions + 1, second) : 0.0f,
                     count > 2 ? white_noise(4, make_float4(k.w, k.z, k.y, k.x)) : 0.0f);
}

KERNEL_FN float3 gabor_direction(Svm svm, GLOBAL const SvmGabor *node, float3 cell, uint serial) {
  const float spread = 0.5f * (1.0f - saturate(svm_float(svm, node->anisotropy))); // In turns.
  const float3 random = gabor_random(node->dimensions, cell, serial, 2);
  const bool is_flat = node->dimensions == 2;
  const float2 tilt = unit_circle(svm_float(svm, node->inclination) * (0.5f * INVERSE_PI) +
                                  (is_flat ? 0.0f : spread * random.x));
  const float2 heading = unit_circle(svm_float(svm, node->azimuth) * (0.5f * INVERSE_PI) +
                                     spread * (is_flat ? random.x - 0.5f : random.y));
  return make_float3(tilt.y * heading.x, tilt.y * heading.y, tilt.x);
}

KERNEL_FN void svm_gabor(Svm svm, GLOBAL const SvmGabor *node) {
  const uint dimensions = node->dimensions;
  const float frequency = fmax(svm_float(svm, node->frequency), 0.001f);
  const float3 p = svm_vector(svm, node->vector) * svm_float(svm, node->scale);
  const float3 corner = floor(p);
  const float3 middle = make_float3(1.0f, 1.0f, dimensions == 2 ? 0.0f : 1.0f);
  float real = 0.0f;
  float imaginary = 0.0f;
  for (uint packet = 0; packet < (dimensions == 2 ? 9U : 27U) * GABOR_PACKETS_PER_CELL; packet++) {
    const float3 offset = xyz(block_offset(packet / GABOR_PACKETS_PER_CELL, 3)) - middle;
    const float3 cell = corner + offset;
    // Each packet draws its direction, its centre and its sign.
    const uint serial = 3 * (packet % GABOR_PACKETS_PER_CELL);
    const float3 way = p - corner - offset - gabor_random(dimensions, cell, serial + 1, dimensions);
    const float squared = length_squared(way);
    if (squared < 1.0f) {
      // A Gaussian under a Hann window.
      const float envelope = exp(-PI * squared) * (0.5f + 0.5f * unit_circle(0.5f * squared).x);
      const float height =
          gabor_random(dimensions, cell, serial + 2, 1).x < 0.5f ? -envelope : envelope;
      const float2 wave =
          unit_circle(frequency * dot(way, gabor_direction(svm, node, cell, serial)));
      real += height * wave.x;
      imaginary += height * wave.y;
    }
  }
  svm_set_float(svm, node->real, nearest_finite(real));
  svm_set_float(svm, node->imaginary, nearest_finite(imaginary));
}

KERNEL_END
