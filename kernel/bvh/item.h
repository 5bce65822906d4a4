// The items in the BVH's other leaves: points, splats, pieces of curves, and triangles that deform.
#pragma once

#include "kernel/bvh/swept_sphere.h"
#include "kernel/bvh/triangle.h"
#include "kernel/geometry/splat.h"

KERNEL_BEGIN

typedef struct {
  ControlPoints points;
  float first_u, last_u;
  CurvePoint from, to;
} CurvePiece;

KERNEL_FN CurvePiece curve_piece(const SceneView *scene, GLOBAL const KernelGeometry *geometry,
                                 uint item, VertexBlend blend) {
  const uint pieces = 1U << geometry->piece_bits;
  CurvePiece piece;
  piece.points = control_points(scene, geometry->first + (item >> geometry->piece_bits), blend);
  piece.first_u = (float)(item & (pieces - 1)) / (float)pieces;
  piece.last_u = piece.first_u + 1.0f / (float)pieces;
  piece.from = curve_point(&piece.points, geometry->kind, piece.first_u);
  piece.to = curve_point(&piece.points, geometry->kind, piece.last_u);
  return piece;
}

KERNEL_FN CurvePoint point_on_piece(const CurvePiece *piece, float along) {
  CurvePoint point;
  point.tangent = piece->to.center - piece->from.center;
  point.center = piece->from.center + point.tangent * along;
  point.radius = interpolate(piece->from.radius, piece->to.radius, along);
  return point;
}

KERNEL_FN bool intersect_curve(const SceneView *scene, GLOBAL const KernelGeometry *geometry,
                               uint item, const ShearedRay *local, const Ray *ray, Hit *hit) {
  const CurvePiece piece = curve_piece(scene, geometry, item, blend_at(scene, geometry, ray->time));
  PieceHit found;
  if (geometry->kind == GEOMETRY_RIBBONS) {
    found = cross_ribbon(local->origin, local->direction, piece.from, piece.to);
  } else {
    // As in Cycles, a spline is a tube: it can be hit from inside, and is open at its ends, where a
    // vertex is repeated. Spheres fill the joints between its pieces.
    const bool is_linear = geometry->kind == GEOMETRY_LINEAR_CURVES;
    const bool is_joint = piece.first_u > 0.0f || !is_zero(xyz(piece.points.b - piece.points.a));
    found = enter_capsule(local->origin, local->direction, piece.from, piece.to,
                          is_linear || is_joint, is_linear);
    if (!is_linear && !(found.t > ray->t_min && found.t < FAR_AWAY)) {
      found = cross_cone(local->origin, local->direction, piece.from, piece.to, 1.0f);
    }
  }
  if (!(found.t > ray->t_min && found.t < hit->t)) {
    return false;
  }
  hit->t = found.t;
  hit->u = interpolate(piece.first_u, piece.last_u, found.along);
  hit->v = curve_offset(point_on_piece(&piece, found.along), local->origin, local->direction);
  return true;
}

// On a hit between the ray's t_min and hit->t, sets the hit's t, u and v. `local` is the ray in the
// geometry's space.
KERNEL_FN bool intersect_item(const SceneView *scene, GLOBAL const KernelGeometry *geometry,
                              uint item, const ShearedRay *local, const Ray *ray, Hit *hit) {
  if (HAS_FEATURE(scene, CURVES) && geometry->kind >= GEOMETRY_RIBBONS) {
    return intersect_curve(scene, geometry, item, local, ray, hit);
  }
  const VertexBlend blend = blend_at(scene, geometry, ray->time);
  if (HAS_FEATURE(scene, POINTS) && geometry->kind == GEOMETRY_POINTS) {
    const float4 sphere = blended_vertex(scene, blend, geometry->first + item, true);
    float t = FAR_AWAY;
    if (has_splats(scene, geometry)) {
      const Splat splat = splat_of(scene, geometry, item, ray->time);
      t = meet_splat(&splat, sphere, item, local->origin, local->direction);
    } else {
      t = enter_sphere(local->origin, local->direction, xyz(sphere), sphere.w);
    }
    if (t > ray->t_min && t < hit->t) {
      hit->t = t;
      hit->u = 0.0f;
      hit->v = 0.0f;
      return true;
    }
  }
  if (HAS_FEATURE(scene, DEFORMATION) && geometry->kind == GEOMETRY_TRIANGLES) {
    const KernelTriangle triangle = FETCH(scene, triangles, geometry->first + item);
    return intersect_triangle(local, ray->t_min,
                              xyz(blended_vertex(scene, blend, triangle.a, false)),
                              xyz(blended_vertex(scene, blend, triangle.b, false)),
                              xyz(blended_vertex(scene, blend, triangle.c, false)), hit);
  }
  return false;
}

KERNEL_END
