// Bump mapping (Blinn 1978) by finite differences: the steps to two points nearby, and the normal
// from the heights found there.
#pragma once

#include "kernel/geometry/triangle_edges.h"
#include "kernel/svm/operand.h"

KERNEL_BEGIN

// Two directions in the surface, each one footprint long. They are Cycles' choice, since a height
// with a sharp edge looks different along others.
KERNEL_FN Basis footprint_axes(const ShadingPoint *point) {
  const float3 n = point->geometric_normal;
  const float3 fallback = make_float3(0.0f, 0.70710678f, -0.70710678f) * copysign(1.0f, n.x);
  const float3 across = normalize_or(make_float3(n.z - n.y, n.x - n.z, n.y - n.x), fallback);
  Basis axes;
  axes.x = across * point->footprint;
  axes.y = cross(n, axes.x);
  axes.z = n;
  return axes;
}

// A step along the surface, from footprints to world space.
typedef struct {
  SvmFloat x, y;
  SvmVector step;
} SvmStep;

KERNEL_FN void svm_surface_step(Svm svm, GLOBAL const SvmStep *node) {
  const Basis axes = footprint_axes(svm.point);
  svm_set_vector(svm, node->step,
                 axes.x * svm_float(svm, node->x) + axes.y * svm_float(svm, node->y));
}

// What a step in world space adds to the barycentric coordinates. As in Cycles, they step the
// other way on the back, so that what is a hill on the front is a hollow there.
typedef struct {
  SvmVector step;
  SvmFloat u, v;
} SvmBarycentricStep;

KERNEL_FN void svm_barycentric_step(Svm svm, GLOBAL const SvmBarycentricStep *node) {
  const TriangleEdges edges = triangle_edges(svm.scene, svm.point->primitive, svm.point->time);
  const float3 across_b = cross(svm.point->geometric_normal, edges.b);
  const float3 across_c = cross(svm.point->geometric_normal, edges.c);
  const float twice_area = dot(across_b, edges.c) * facing_sign(svm.point);
  const float3 step = svm_vector(svm, node->step);
  svm_set_float(svm, node->u, safe_divide(-dot(step, across_c), twice_area));
  svm_set_float(svm, node->v, safe_divide(dot(step, across_b), twice_area));
}

typedef struct {
  SvmVector normal, step_x, step_y;
  SvmFloat height, height_x, height_y;
  SvmFloat distance, strength;
  SvmVector result;
} SvmBump;

// Mikkelsen 2010, "Bump Mapping Unparametrized Surfaces on the GPU".
KERNEL_FN void svm_bump(Svm svm, GLOBAL const SvmBump *node) {
  const float3 normal = svm_vector(svm, node->normal);
  const float3 step_x = svm_vector(svm, node->step_x);
  const float3 dual_x = cross(svm_vector(svm, node->step_y), normal);
  const float3 dual_y = cross(normal, step_x);
  const float area = dot(step_x, dual_x);
  const float height = svm_float(svm, node->height);
  const float3 gradient = dual_x * (svm_float(svm, node->height_x) - height) +
                          dual_y * (svm_float(svm, node->height_y) - height);
  const float scale = safe_divide(svm_float(svm, node->distance), area);
  const float3 bumped = normalize_or(normal - gradient * scale, normal);
  const float strength = fmax(svm_float(svm, node->strength), 0.0f);
  const float3 result = normalize_or(normal + (bumped - normal) * strength, normal);
  svm_set_vector(svm, node->result, all_finite(result) ? result : normal);
}

KERNEL_END
