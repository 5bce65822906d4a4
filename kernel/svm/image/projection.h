// Ways to wrap an image around a solid.
#pragma once

#include "kernel/svm/image/image.h"

KERNEL_BEGIN

// For an environment that SvmImage cannot filter.
typedef struct {
  uint projection;
  SvmVector direction;
  SvmFloat u, v;
} SvmDirectionProjection;

KERNEL_FN void svm_direction_projection(Svm svm, GLOBAL const SvmDirectionProjection *node) {
  const float2 uv = image_coordinates(node->projection, svm_vector(svm, node->direction));
  svm_set_float(svm, node->u, uv.x);
  svm_set_float(svm, node->v, uv.y);
}

// Around the Z axis through the middle of the unit cube.
typedef struct {
  uint sphere; // Or else a tube.
  SvmVector vector;
  SvmFloat u, v;
} SvmRoundProjection;

KERNEL_FN void svm_round_projection(Svm svm, GLOBAL const SvmRoundProjection *node) {
  const float3 p = svm_vector(svm, node->vector) - 0.5f;
  const float radius = sqrt(p.x * p.x + p.y * p.y);
  float v = radius > 0.0f ? p.z + 0.5f : 0.0f;
  if (node->sphere != 0 && !is_zero(p)) {
    v = 0.5f + atan2(p.z, radius) * INVERSE_PI;
  }
  svm_set_float(svm, node->u, radius > 0.0f ? 0.5f - atan2(p.x, p.y) * (0.5f * INVERSE_PI) : 0.0f);
  svm_set_float(svm, node->v, v);
}

// The first's share of a seam between two sides, from the normal's components along them.
KERNEL_FN float box_seam_weight(float first, float second, float blend) {
  return saturate(0.5f + (safe_divide(first, first + second) - 0.5f) / blend);
}

// The shares of the three pairs of sides, for a normal whose components are positive and add up to
// one. Those with a component that is small beside the two others meet in a seam; the rest are
// near a corner, where all three count.
KERNEL_FN float3 box_weights(float3 n, float blend) {
  const float most = max_component(n);
  const float least = min_component(n);
  const float middle = 1.0f - most - least;
  const float threshold = 0.5f + 0.5f * blend;
  if (blend <= 0.0f || most > threshold * (most + middle)) {
    // In Cycles, X wins every tie.
    const bool along_x = n.x == most || n.y == n.z;
    const bool along_y = !along_x && n.y == most;
    return make_float3(along_x ? 1.0f : 0.0f, along_y ? 1.0f : 0.0f,
                       along_x || along_y ? 0.0f : 1.0f);
  }
  if (least >= (1.0f - threshold) * (1.0f - least)) {
    return (n * (2.0f - threshold) + (threshold - 1.0f)) / blend;
  }
  const float share = box_seam_weight(n.z == least ? n.x : n.z, n.y == least ? n.x : n.y, blend);
  if (n.z == least) {
    return make_float3(share, 1.0f - share, 0.0f);
  }
  return n.y == least ? make_float3(1.0f - share, 0.0f, share)
                      : make_float3(0.0f, 1.0f - share, share);
}

// For the sides across X, Y and Z: their weights, and their first image coordinates.
typedef struct {
  SvmVector vector, normal;
  SvmFloat blend;
  SvmVector weights, u;
} SvmBoxProjection;

KERNEL_FN void svm_box_projection(Svm svm, GLOBAL const SvmBoxProjection *node) {
  const float3 p = svm_vector(svm, node->vector);
  const float3 normal = svm_vector(svm, node->normal);
  const float3 shares = fabs(normal) * safe_divide(1.0f, dot(fabs(normal), splat3(1.0f)));
  svm_set_vector(svm, node->weights, box_weights(shares, svm_float(svm, node->blend)));
  // Opposite sides are turned over, so that neither shows a mirror image.
  svm_set_vector(svm, node->u,
                 make_float3(normal.x < 0.0f ? 1.0f - p.y : p.y, normal.y > 0.0f ? 1.0f - p.x : p.x,
                             normal.z > 0.0f ? 1.0f - p.y : p.y));
}

// For tex_mapping.min and tex_mapping.max.
typedef struct {
  SvmVector vector, least, most;
  SvmVector result;
} SvmLimitCoordinates;

KERNEL_FN void svm_limit_coordinates(Svm svm, GLOBAL const SvmLimitCoordinates *node) {
  const float3 raised = fmax(svm_vector(svm, node->vector), svm_vector(svm, node->least));
  svm_set_vector(svm, node->result, fmin(raised, svm_vector(svm, node->most)));
}

KERNEL_END
