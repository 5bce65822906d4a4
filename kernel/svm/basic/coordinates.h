// Coordinates, geometry and mesh attributes.
#pragma once

#include "kernel/camera/camera.h"
#include "kernel/geometry/attribute.h"
#include "kernel/svm/operand.h"

KERNEL_BEGIN

enum {
  COORDINATE_POSITION,
  COORDINATE_NORMAL,
  COORDINATE_TRUE_NORMAL,
  COORDINATE_INCOMING,
  COORDINATE_PARAMETRIC,
  COORDINATE_BACKFACING,
  COORDINATE_OBJECT,
  COORDINATE_OBJECT_NORMAL,
  COORDINATE_CAMERA,
  COORDINATE_WINDOW,
  COORDINATE_REFLECTION,
};

KERNEL_FN float3 object_position(const SceneView *scene, const ShadingPoint *point) {
  if (point->object == NO_INDEX) {
    return point->position;
  }
  return transform_point(world_to_object(scene, point->object, point->time), point->position);
}

KERNEL_FN float3 object_normal(const SceneView *scene, const ShadingPoint *point) {
  if (point->object == NO_INDEX) {
    return point->normal;
  }
  return normalize(
      transform_transposed(object_to_world(scene, point->object, point->time), point->normal));
}

KERNEL_FN float3 camera_position(const SceneView *scene, const ShadingPoint *point) {
  const Transform to_camera = world_to_camera(scene, point->time);
  return (point->flags & POINT_IN_WORLD) != 0 ? transform_direction(to_camera, point->position)
                                              : transform_point(to_camera, point->position);
}

KERNEL_FN float3 coordinate(const SceneView *scene, const ShadingPoint *point, uint kind) {
  switch (kind) {
  case COORDINATE_POSITION:
    return point->position;
  case COORDINATE_NORMAL:
    return point->normal;
  case COORDINATE_TRUE_NORMAL:
    if (HAS_FEATURE(scene, CURVES) && is_on_curve(scene, point) &&
        geometry_of(scene, point->object)->kind == GEOMETRY_RIBBONS) {
      return point->incoming;
    }
    return point->geometric_normal;
  case COORDINATE_INCOMING:
    return point->incoming;
  case COORDINATE_PARAMETRIC:
    if (point->object == NO_INDEX || (point->flags & POINT_IN_VOLUME) != 0) {
      return make_float3(1.0f, 0.0f, 0.0f);
    }
    return !is_primitive(point->primitive)
               ? make_float3(point->u, point->v, 0.0f)
               : make_float3(1.0f - point->u - point->v, point->u, 0.0f);
  case COORDINATE_BACKFACING:
    return splat3((point->flags & POINT_BACKFACING) != 0 ? 1.0f : 0.0f);
  case COORDINATE_OBJECT:
    return object_position(scene, point);
  case COORDINATE_OBJECT_NORMAL:
    return object_normal(scene, point);
  case COORDINATE_CAMERA:
    return camera_position(scene, point);
  case COORDINATE_WINDOW:
    // To other rays than its own, an orthographic camera takes the world's direction for a place.
    if (HAS_FEATURE(scene, CAMERAS) && scene->constants->camera.optics.view == VIEW_ORTHOGRAPHIC) {
      const Transform to_camera = world_to_camera(scene, point->time);
      return (point->flags & POINT_IN_FRAME) != 0
                 ? make_float3(point->u, point->v, 0.0f)
                 : camera_to_window(scene, transform_point(to_camera, point->position));
    }
    return camera_to_window(scene, camera_position(scene, point));
  default:
    return mirror(point->incoming, point->normal);
  }
}

// For a point `step` away, and with another normal unless `normal` is zero.
typedef struct {
  uint kind;
  SvmVector step, normal;
  SvmVector result;
} SvmCoordinate;

KERNEL_FN void svm_coordinate(Svm svm, GLOBAL const SvmCoordinate *node) {
  ShadingPoint point = *svm.point;
  if (HAS_FEATURE(svm.scene, SURFACE_NODES)) {
    point.position += svm_vector(svm, node->step);
    point.normal = svm_normal(svm, node->normal);
  }
  svm_set_vector(svm, node->result, coordinate(svm.scene, &point, node->kind));
}

// What an attribute is where there is no mesh. In a volume and on a lamp, the first two give way to
// the object's constant attributes.
enum { OFF_MESH_ZERO, OFF_MESH_ONE, OFF_MESH_OBJECT_POSITION, OFF_MESH_UV };

typedef struct {
  uint slot;
  uint off_mesh;
  SvmFloat shift_u, shift_v;
  SvmVector value;
  SvmFloat alpha;
} SvmAttribute;

KERNEL_FN void svm_attribute(Svm svm, GLOBAL const SvmAttribute *node) {
  float4 value = with_w(splat3(node->off_mesh == OFF_MESH_ONE ? 1.0f : 0.0f), 0.0f);
  bool is_stored = is_primitive(svm.point->primitive) ||
                   (node->off_mesh <= OFF_MESH_ONE && svm.point->object != NO_INDEX);
  if (HAS_FEATURE(svm.scene, RARE_GEOMETRY) && is_stored &&
      node->off_mesh == OFF_MESH_OBJECT_POSITION) {
    is_stored = has_attribute(svm.scene, svm.point, node->slot);
  }
  if (is_stored) {
    ShadingPoint point = *svm.point;
    if (HAS_FEATURE(svm.scene, SURFACE_NODES)) {
      point.u += svm_float(svm, node->shift_u);
      point.v += svm_float(svm, node->shift_v);
    }
    value = attribute_value(svm.scene, &point, node->slot);
  } else if (node->off_mesh == OFF_MESH_OBJECT_POSITION) {
    value = with_w(object_position(svm.scene, svm.point), 1.0f);
  } else if (node->off_mesh == OFF_MESH_UV && svm.point->object != NO_INDEX) {
    value = make_float4(svm.point->u, svm.point->v, 0.0f, 1.0f);
  }
  svm_set_vector(svm, node->value, xyz(value));
  svm_set_float(svm, node->alpha, value.w);
}

KERNEL_END
