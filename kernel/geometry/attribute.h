// Values stored on meshes, interpolated by barycentric coordinates.
#pragma once

#include "kernel/geometry/shading_point.h"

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

// The attribute in the shader's `slot`; zero if the mesh lacks it.
KERNEL_FN float4 attribute_value(const SceneView *scene, const ShadingPoint *point, uint slot) {
  const KernelAttributeBinding binding =
      FETCH(scene, attribute_bindings, point->first_binding + slot);
  if (binding.domain == ATTRIBUTE_MISSING) {
    return make_float4(0.0f, 0.0f, 0.0f, 0.0f);
  }
  const uint index = binding.domain == ATTRIBUTE_CONSTANT ? 0 : point->primitive.id;
  KernelTriangle elements = {index, index, index, 0};
  if (binding.domain == ATTRIBUTE_PER_VERTEX) {
    elements = FETCH(scene, triangles, index);
  } else if (binding.domain == ATTRIBUTE_PER_CORNER) {
    elements.a = 3 * index;
    elements.b = 3 * index + 1;
    elements.c = 3 * index + 2;
  }
  // By differences, so that a value shared by the three corners comes back exactly.
  const float4 a = attribute_element(scene, binding, elements.a);
  return a + (attribute_element(scene, binding, elements.b) - a) * point->u +
         (attribute_element(scene, binding, elements.c) - a) * point->v;
}

KERNEL_END
