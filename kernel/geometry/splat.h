// Gaussian splats (Kerbl et al. 2023). A ray meets one where its density along the ray is highest,
// and stops there with the chance of that density (Sun et al. 2025, "Stochastic Ray Tracing of
// Transparent 3D Gaussians"), so rays need no sorted lists and no transparent bounces.
#pragma once

#include "kernel/geometry/primitive.h"
#include "kernel/math/color.h"
#include "kernel/sampling/sobol.h"

KERNEL_BEGIN

// Where the density is lower, there is nothing.
#define LEAST_SPLAT_DENSITY 1e-4f

typedef struct {
  float3 x, y, z; // Its axes, each over its standard deviation.
  float opacity;
  uint thinnest; // Of the axes.
} Splat;

KERNEL_FN bool has_splats(const SceneView *scene, GLOBAL const KernelGeometry *geometry) {
  return HAS_FEATURE(scene, SPLATS) && geometry->first_splat != 0;
}

// Beyond these, the products that a ray's test forms leave the range of floats.
#define LEAST_DEVIATION 1e-12f
#define MOST_DEVIATION 1e12f

// `q` is a quaternion no longer than one. As in Cycles, a splat without a thickness or a rotation
// is not seen.
KERNEL_FN Splat splat_from(float3 scale, float4 q, float opacity) {
  const bool is_turned = dot(q, q) > 1e-30f;
  const float twice = is_turned ? 2.0f / dot(q, q) : 0.0f;
  const float3 v = xyz(q);
  const float3 across = v * (twice * q.w);
  const float3 along = v * twice;
  const float rest = 1.0f - dot(along, v);
  const float3 sizes = fmin(fmax(scale, splat3(LEAST_DEVIATION)), splat3(MOST_DEVIATION));
  Splat splat;
  splat.x = (along * v.x + make_float3(rest, across.z, -across.y)) / sizes.x;
  splat.y = (along * v.y + make_float3(-across.z, rest, across.x)) / sizes.y;
  splat.z = (along * v.z + make_float3(across.y, -across.x, rest)) / sizes.z;
  splat.opacity = is_turned && min_component(scale) > 0.0f ? opacity : 0.0f;
  splat.thinnest = scale.x <= fmin(scale.y, scale.z) ? 0 : scale.y <= scale.z ? 1 : 2;
  return splat;
}

// Whether more than its place moves while the shutter is open.
KERNEL_FN bool splat_changes(const SceneView *scene, GLOBAL const KernelGeometry *geometry,
                             uint item) {
  return FETCH(scene, vertices, geometry->first_splat + item * SPLAT_ROWS + 2).normal != 0;
}

// Such splats have rows for each step too: the scale and the opacity, the rotation, and what is
// added to the first of the harmonics.
KERNEL_FN float4 splat_row(const SceneView *scene, GLOBAL const KernelGeometry *geometry, uint item,
                           uint row, float time) {
  VertexBlend blend = blend_at(scene, geometry, time);
  blend.before *= SPLAT_ROWS;
  blend.after *= SPLAT_ROWS;
  return blended_vertex(scene, blend, geometry->first_splat + item * SPLAT_ROWS + row, true);
}

KERNEL_FN Splat splat_of(const SceneView *scene, GLOBAL const KernelGeometry *geometry, uint item,
                         float time) {
  if (HAS_FEATURE(scene, DEFORMATION) && splat_changes(scene, geometry, item)) {
    const float4 size = splat_row(scene, geometry, item, 0, time);
    return splat_from(xyz(size), splat_row(scene, geometry, item, 1, time), size.w);
  }
  GLOBAL const KernelVertex *rows =
      ADDRESS(scene, vertices, geometry->first_splat + item * SPLAT_ROWS);
  Splat splat;
  splat.x = unpack3(rows[0].position);
  splat.y = unpack3(rows[1].position);
  splat.z = unpack3(rows[2].position);
  splat.opacity = as_float(rows[0].normal);
  splat.thinnest = rows[1].normal;
  return splat;
}

KERNEL_FN float3 in_deviations(const Splat *splat, float3 v) {
  return make_float3(dot(splat->x, v), dot(splat->y, v), dot(splat->z, v));
}

// In its own space. It is not of unit length.
KERNEL_FN float3 splat_normal(const Splat *splat) {
  const float3 axis = splat->thinnest == 0 ? splat->x : splat->thinnest == 1 ? splat->y : splat->z;
  return axis / max_component(fabs(axis));
}

// Returns the distance, or FAR_AWAY. The same ray always has the same luck with the same splat.
KERNEL_FN float meet_splat(const Splat *splat, float4 sphere, uint item, float3 origin,
                           float3 direction) {
  const float3 start = in_deviations(splat, origin - xyz(sphere));
  float3 way = in_deviations(splat, direction);
  const float to_unit_size = 1.0f / max_component(fabs(way));
  way *= to_unit_size;
  const float t = -dot(start, way) / length_squared(way) * to_unit_size;
  const float3 place = origin + direction * t;
  // The cross product keeps its precision for the flattest splats, where a difference would not.
  const float density =
      splat->opacity * exp(-0.5f * length_squared(cross(start, way)) / length_squared(way));
  uint state = as_uint(place.x) +
               hash_uint(as_uint(place.y) + hash_uint(as_uint(place.z) + hash_uint(item)));
  const bool stops = density > fmax(next_random(&state), LEAST_SPLAT_DENSITY) &&
                     length_squared(place - xyz(sphere)) < square(sphere.w);
  return stops ? t : FAR_AWAY;
}

// Three numbers from -1 to 1 in steps of 2/255, as one whole number.
KERNEL_FN float3 unpack_coefficient(float packed) {
  const uint bytes = (uint)packed;
  return make_float3((float)(bytes & 255), (float)(bytes >> 8 & 255), (float)(bytes >> 16)) *
             (2.0f / 255.0f) -
         1.0f;
}

// The sum of real spherical harmonics, with the Condon-Shortley phase, is the colour in sRGB less a
// half. `values` are the constant term's three coefficients, to which `change` is added, and
// `count` packed ones.
KERNEL_FN float3 splat_color(GLOBAL const float *values, uint count, float3 change,
                             float3 direction) {
  const float x = direction.x;
  const float y = direction.y;
  const float z = direction.z;
  // The cosines and sines of twice and three times the longitude, times that power of the radius.
  const float cos2 = x * x - y * y;
  const float sin2 = 2.0f * x * y;
  const float cos3 = x * cos2 - y * sin2;
  const float sin3 = y * cos2 + x * sin2;
  const float first = sqrt(3.0f);
  const float second = sqrt(15.0f);
  const float third = sqrt(21.0f / 8.0f) * (5.0f * z * z - 1.0f);
  const float basis[MAX_SPLAT_HARMONICS - 1] = {-first * y,
                                                first * z,
                                                -first * x,
                                                0.5f * second * sin2,
                                                -second * z * y,
                                                sqrt(5.0f / 4.0f) * (3.0f * z * z - 1.0f),
                                                -second * z * x,
                                                0.5f * second * cos2,
                                                -sqrt(35.0f / 8.0f) * sin3,
                                                sqrt(105.0f / 4.0f) * z * sin2,
                                                -third * y,
                                                sqrt(7.0f / 4.0f) * z * (5.0f * z * z - 3.0f),
                                                -third * x,
                                                sqrt(105.0f / 4.0f) * z * cos2,
                                                -sqrt(35.0f / 8.0f) * cos3};
  float3 sum = make_float3(values[0], values[1], values[2]) + change;
  for (uint i = 0; i < count; i++) {
    sum += unpack_coefficient(values[3 + i]) * basis[i];
  }
  const float3 encoded = sum * sqrt(0.25f / PI) + 0.5f;
  return make_float3(srgb_to_linear(encoded.x), srgb_to_linear(encoded.y),
                     srgb_to_linear(encoded.z));
}

KERNEL_END
