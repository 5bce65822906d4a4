// Chains of refractions between a point and a light, and Newton's method on their half vectors:
// Jakob and Marschner 2012, "Manifold Exploration". Vertices move in barycentric coordinates.
#pragma once

#include "kernel/geometry/spawn.h"
#include "kernel/geometry/triangle_edges.h"

KERNEL_BEGIN

#define MAX_CHAIN_LENGTH 6

// Its normal faces the vertex before it.
typedef struct {
  float3 position, normal;
  float3 edge_u, edge_v; // The derivatives of its position,
  float3 turn_u, turn_v; // and of its normal.
  Primitive primitive;
  float u, v;
} ChainVertex;

// What a vertex keeps while it moves.
typedef struct {
  float3 tangent;
  float2 facet; // The refracting facet's normal, along the tangent and across it.
  float ior;
  uint object;
} ChainInterface;

typedef struct {
  float3 start;
  float3 end; // With `is_distant`, a direction.
  bool is_distant;
  uint length;
  ChainInterface interfaces[MAX_CHAIN_LENGTH];
} Chain;

KERNEL_FN void set_chain_vertex(const SceneView *scene, const ShadingPoint *point,
                                ChainVertex *vertex) {
  const KernelTriangle triangle = FETCH(scene, triangles, point->primitive.id);
  const Corner a = corner_from(scene, point, triangle.a);
  const Corner b = corner_from(scene, point, triangle.b);
  const Corner c = corner_from(scene, point, triangle.c);
  const float3 along_u = b.normal - a.normal;
  const float3 along_v = c.normal - a.normal;
  const float3 n = point->normal;
  // The signed length of the normal before it was made a unit.
  const float scale = safe_divide(1.0f, dot(a.normal + along_u * point->u + along_v * point->v, n));
  vertex->position = point->position;
  vertex->normal = n;
  vertex->edge_u = b.position - a.position;
  vertex->edge_v = c.position - a.position;
  vertex->turn_u = (along_u - n * dot(along_u, n)) * scale;
  vertex->turn_v = (along_v - n * dot(along_v, n)) * scale;
  vertex->primitive.id = point->primitive.id;
  vertex->primitive.instance = point->primitive.instance;
  vertex->u = point->u;
  vertex->v = point->v;
}

// Two by two matrices, row by row.
KERNEL_FN float4 matrix_of_columns(float2 first, float2 second) {
  return make_float4(first.x, second.x, first.y, second.y);
}

KERNEL_FN float2 matrix_apply(float4 m, float2 v) {
  return make_float2(m.x * v.x + m.y * v.y, m.z * v.x + m.w * v.y);
}

KERNEL_FN float4 matrix_product(float4 a, float4 b) {
  return matrix_of_columns(matrix_apply(a, make_float2(b.x, b.z)),
                           matrix_apply(a, make_float2(b.y, b.w)));
}

KERNEL_FN float matrix_determinant(float4 m) {
  return m.x * m.w - m.y * m.z;
}

KERNEL_FN float4 matrix_inverse(float4 m) {
  return make_float4(m.w, -m.y, -m.z, m.x) * safe_divide(1.0f, matrix_determinant(m));
}

// A vertex's half vector, in the frame of its normal.
typedef struct {
  Basis frame;
  float3 before, after; // Directions to its neighbours,
  float before_scale;   // and what a step of each does to the half vector.
  float after_scale;
  float3 facet;
} Bend;

KERNEL_FN Bend bend_at(const Chain *chain, const ChainVertex *vertices, uint index) {
  const ChainVertex *vertex = &vertices[index];
  const bool is_last = index + 1 == chain->length;
  const float3 before =
      (index == 0 ? chain->start : vertices[index - 1].position) - vertex->position;
  float3 after = is_last ? chain->end : vertices[index + 1].position;
  after = is_last && chain->is_distant ? after : after - vertex->position;
  const float ior = chain->interfaces[index].ior;
  Bend bend;
  bend.frame = basis_along(vertex->normal, chain->interfaces[index].tangent);
  bend.before = normalize_or(before, vertex->normal);
  bend.after = normalize_or(after, -vertex->normal);
  const float3 halfway = bend.before + bend.after * ior;
  const float scale = safe_divide(ior > 1.0f ? -1.0f : 1.0f, length(halfway));
  bend.facet = halfway * scale;
  bend.before_scale = safe_divide(scale, length(before));
  bend.after_scale = safe_divide(scale * ior, length(after));
  return bend;
}

// How the half vector changes in its frame when the lines to the neighbours and the normal do.
KERNEL_FN float2 bend_change(const Bend *bend, float3 before, float3 after, float3 turn) {
  float3 change = (before - bend->before * dot(before, bend->before)) * bend->before_scale +
                  (after - bend->after * dot(after, bend->after)) * bend->after_scale;
  change -= bend->facet * dot(change, bend->facet) + turn * dot(bend->facet, bend->frame.z);
  return make_float2(dot(change, bend->frame.x), dot(change, bend->frame.y));
}

typedef struct {
  float error; // The largest of the half vectors'.
  // The solid angle at the start, for each unit of area across the last line at its end; with a
  // distant end, of solid angle.
  float spread;
  float3 moves[MAX_CHAIN_LENGTH];
} NewtonStep;

// The Jacobian is block tridiagonal, and is solved by Thomas' algorithm. The end is one more
// vertex, so the same elimination tells how the first vertex follows it.
KERNEL_FN void newton_step(const Chain *chain, const ChainVertex *vertices, NewtonStep *step) {
  const float3 none = splat3(0.0f);
  float4 couplings[MAX_CHAIN_LENGTH];
  float2 solved[MAX_CHAIN_LENGTH];
  const float3 first = vertices[0].position - chain->start;
  step->error = 0.0f;
  step->spread = safe_divide(fabs(dot(cross(vertices[0].edge_u, vertices[0].edge_v), first)),
                             length_squared(first) * length(first));
  for (uint i = 0; i < chain->length; i++) {
    const ChainVertex *vertex = &vertices[i];
    const Bend bend = bend_at(chain, vertices, i);
    float2 error = make_float2(dot(bend.facet, bend.frame.x) - chain->interfaces[i].facet.x,
                               dot(bend.facet, bend.frame.y) - chain->interfaces[i].facet.y);
    step->error = fmax(step->error, sqrt(square(error.x) + square(error.y)));
    const float stays = i + 1 == chain->length && chain->is_distant ? 0.0f : -1.0f;
    float4 own = matrix_of_columns(
        bend_change(&bend, -vertex->edge_u, vertex->edge_u * stays, vertex->turn_u),
        bend_change(&bend, -vertex->edge_v, vertex->edge_v * stays, vertex->turn_v));
    if (i > 0) {
      const float4 earlier =
          matrix_of_columns(bend_change(&bend, vertices[i - 1].edge_u, none, none),
                            bend_change(&bend, vertices[i - 1].edge_v, none, none));
      const float2 carried = matrix_apply(earlier, solved[i - 1]);
      own = own - matrix_product(earlier, couplings[i - 1]);
      error = make_float2(error.x - carried.x, error.y - carried.y);
    }
    const Basis across = basis_around(bend.after);
    const bool is_last = i + 1 == chain->length;
    const float4 later = matrix_of_columns(
        bend_change(&bend, none, is_last ? across.x : vertices[i + 1].edge_u, none),
        bend_change(&bend, none, is_last ? across.y : vertices[i + 1].edge_v, none));
    const float4 inverse = matrix_inverse(own);
    couplings[i] = matrix_product(inverse, later);
    solved[i] = matrix_apply(inverse, error);
    step->spread *= fabs(matrix_determinant(couplings[i]));
  }
  float2 next = make_float2(0.0f, 0.0f);
  for (uint i = chain->length; i-- > 0;) {
    const float2 carried = matrix_apply(couplings[i], next);
    next = make_float2(solved[i].x - carried.x, solved[i].y - carried.y);
    step->moves[i] = -(vertices[i].edge_u * next.x + vertices[i].edge_v * next.y);
  }
}

KERNEL_FN bool chain_refracts(const Chain *chain, const ChainVertex *vertices) {
  bool refracts = true;
  for (uint i = 0; i < chain->length; i++) {
    const Bend bend = bend_at(chain, vertices, i);
    refracts =
        refracts && dot(bend.before, bend.frame.z) > 0.0f && dot(bend.after, bend.frame.z) < 0.0f;
  }
  return refracts;
}

KERNEL_END
