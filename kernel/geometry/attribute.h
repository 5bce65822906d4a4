// Values stored on geometry, interpolated by barycentric coordinates or along a curve.
#pragma once

#include "kernel/geometry/shading_point.h"
#include "kernel/volume/grid.h"

KERNEL_BEGIN

// One number stands for grey; missing components are 0, and a missing alpha is 1.
KERNEL_FN float4 attribute_element(const SceneView *scene, KernelAttributeBinding binding,
                                   uint element) {
  GLOBAL const float *values =
      ADDRESS(scene, attribute_values, binding.offset + element * binding.width);
  const float first = values[0];
  if (binding.width == 1) {
    return make_float4(first, first, first, 1.0f);
  }
  return make_float4(first, values[1], binding.width > 2 ? values[2] : 0.0f,
                     binding.width > 3 ? values[3] : 1.0f);
}

// The elements at the ends of a segment. Attributes do not repeat a curve's first and last vertex.
KERNEL_FN KernelTriangle curve_elements(const SceneView *scene, uint domain, Primitive primitive) {
  const KernelSegment segment = FETCH(scene, segments, primitive_index(primitive));
  const bool is_per_vertex = domain == ATTRIBUTE_PER_VERTEX;
  const uint first = is_per_vertex ? segment.vertex - 2 * segment.curve : segment.curve;
  const KernelTriangle elements = {first, is_per_vertex ? first + 1 : first, first, 0};
  return elements;
}

KERNEL_FN KernelTriangle attribute_elements(const SceneView *scene, uint domain,
                                            Primitive primitive) {
  if (HAS_FEATURE(scene, CURVES) && primitive_kind(primitive) == PRIMITIVE_SEGMENT &&
      domain != ATTRIBUTE_CONSTANT) {
    return curve_elements(scene, domain, primitive);
  }
  const uint index = domain == ATTRIBUTE_CONSTANT ? 0 : primitive_index(primitive);
  KernelTriangle elements = {index, index, index, 0};
  if (HAS_FEATURE(scene, POINTS) && primitive_kind(primitive) == PRIMITIVE_POINT) {
    return elements;
  }
  if (domain == ATTRIBUTE_PER_VERTEX) {
    elements = FETCH(scene, triangles, index);
  } else if (domain == ATTRIBUTE_PER_CORNER) {
    elements.a = 3 * index;
    elements.b = 3 * index + 1;
    elements.c = 3 * index + 2;
  }
  return elements;
}

// The colour that a splat shows to the ray, in the working space.
KERNEL_FN float4 harmonics_value(const SceneView *scene, const ShadingPoint *point,
                                 KernelAttributeBinding binding) {
  const float3 direction =
      transform_direction(world_to_object(scene, point->object, point->time), -point->incoming);
  const uint start = binding.offset + primitive_index(point->primitive) * binding.width;
  float3 change = splat3(0.0f);
  if (HAS_FEATURE(scene, DEFORMATION) && instance_deforms(scene, point->primitive.instance)) {
    GLOBAL const KernelGeometry *geometry = geometry_of(scene, point->primitive.instance);
    const uint item = primitive_index(point->primitive) - geometry->first;
    if (splat_changes(scene, geometry, item)) {
      change = xyz(splat_row(scene, geometry, item, 2, point->time));
    }
  }
  const float3 seen = splat_color(ADDRESS(scene, attribute_values, start), binding.width - 3,
                                  change, normalize_or(direction, splat3(0.0f)));
  CONSTANT const float *m = scene->constants->film.from_rec709;
  const float3 color = make_float3(m[0], m[1], m[2]) * seen.x +
                       make_float3(m[3], m[4], m[5]) * seen.y +
                       make_float3(m[6], m[7], m[8]) * seen.z;
  return with_w(binding.lookup != 0 ? splat3((color.x + color.y + color.z) / 3.0f) : color, 1.0f);
}

KERNEL_FN bool has_attribute(const SceneView *scene, const ShadingPoint *point, uint slot) {
  return FETCH(scene, attribute_bindings, point->first_binding + slot).domain != ATTRIBUTE_MISSING;
}

// The attribute in the shader's `slot`; zero if the mesh lacks it.
SHARED_CALL float4 attribute_value(const SceneView *scene, const ShadingPoint *point, uint slot) {
  const KernelAttributeBinding binding =
      FETCH(scene, attribute_bindings, point->first_binding + slot);
  if (binding.domain == ATTRIBUTE_MISSING) {
    return make_float4(0.0f, 0.0f, 0.0f, 0.0f);
  }
  if (HAS_FEATURE(scene, OBJECT_ATTRIBUTES) && binding.domain == ATTRIBUTE_PER_OBJECT) {
    // The host measures the lights that instances share without an object.
    return point->object != NO_INDEX
               ? FETCH(scene, object_values, binding.offset + point->object * binding.width)
               : make_float4(1.0f, 1.0f, 1.0f, 1.0f);
  }
  if (HAS_FEATURE(scene, GRIDS) && binding.domain == ATTRIBUTE_GRID) {
    return grid_value(
        scene, binding,
        transform_point(world_to_object(scene, point->object, point->time), point->position));
  }
  if (HAS_FEATURE(scene, SPLATS) && binding.domain == ATTRIBUTE_HARMONICS) {
    return harmonics_value(scene, point, binding);
  }
  const KernelTriangle elements = attribute_elements(scene, binding.domain, point->primitive);
  // By differences, so that a value shared by the three corners comes back exactly.
  const float4 a = attribute_element(scene, binding, elements.a);
  return a + (attribute_element(scene, binding, elements.b) - a) * point->u +
         (attribute_element(scene, binding, elements.c) - a) * point->v;
}

KERNEL_END
