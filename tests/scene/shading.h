// Runs compiled shaders at chosen points.
#pragma once

#include "kernel/svm/surface.h"
#include "scene/compile/shaders/svm_runner.h"
#include "support/scenes.h"

namespace tandem::test {

inline ShadingPoint point_on(const Compiled &compiled, Primitive primitive, float u, float v) {
  ShadingPoint point;
  point_on_triangle(&compiled.view, primitive, u, v, MID_SHUTTER, &point);
  point_face(&point, point.geometric_normal);
  return point;
}

// A value that is linked to a shader's output is its emission.
inline Vector3 value_at(const Compiled &compiled, Primitive primitive, float u, float v) {
  const ShadingPoint point = point_on(compiled, primitive, u, v);
  return emission_at(compiled.view, point);
}

// In the world, `position` is the node geometry's output of that name, whatever its length.
inline Vector3 world_value(const Compiled &compiled, Vector3 position) {
  const ShadingPoint point = point_in_world(&compiled.view, position);
  return emission_at(compiled.view, point);
}

inline Scene scene_with_world(const Recipe &surface) {
  Scene scene;
  set_world(scene, surface);
  return scene;
}

inline Recipe position() {
  return Recipe("geometry", "position");
}

} // namespace tandem::test
