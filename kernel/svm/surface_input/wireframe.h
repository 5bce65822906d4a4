// The wireframe node.
#pragma once

#include "kernel/svm/surface_input/bump.h"

KERNEL_BEGIN

typedef struct {
  uint in_pixels;
  SvmFloat size;
  SvmFloat shift_u, shift_v;
  SvmFloat result;
} SvmWireframe;

// The mean length of the footprint's axes, as the viewer sees them.
KERNEL_FN float apparent_footprint(const ShadingPoint *point) {
  const Basis axes = footprint_axes(point);
  return 0.5f * (length(cross(axes.x, point->incoming)) + length(cross(axes.y, point->incoming)));
}

KERNEL_FN void svm_wireframe(Svm svm, GLOBAL const SvmWireframe *node) {
  const TriangleEdges edges = triangle_edges(svm.scene, svm.point->primitive, svm.point->time);
  const float u = svm.point->u + svm_float(svm, node->shift_u) * facing_sign(svm.point);
  const float v = svm.point->v + svm_float(svm, node->shift_v) * facing_sign(svm.point);
  // The triangle on the other side of an edge draws the other half of the line.
  const float half_width = 0.5f * fabs(svm_float(svm, node->size)) *
                           (node->in_pixels != 0 ? apparent_footprint(svm.point) : 1.0f);
  // A corner's weight times twice the area is the distance from the opposite edge times its length.
  const float3 areas = fabs(make_float3(1.0f - u - v, u, v)) * length(cross(edges.b, edges.c));
  const float3 lengths = make_float3(length(edges.c - edges.b), length(edges.c), length(edges.b));
  svm_set_float(svm, node->result,
                min_component(areas - lengths * half_width) < 0.0f ? 1.0f : 0.0f);
}

KERNEL_END
