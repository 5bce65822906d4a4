// Shader inputs that the compiler cannot know, and shaders that it may not optimise.
#pragma once

#include "shading.h"

namespace tandem::test {

// A vector that is `value` at the origin of the world.
inline Recipe varying(Vector3 value) {
  return Recipe("vector_math", "vector").with("vector1", position()).with("vector2", value);
}

inline Recipe varying(float value) {
  return Recipe("separate_xyz", "x").with("vector", varying(splat3(value)));
}

inline Scene unoptimised(Scene scene) {
  for (Shader &shader : scene.shaders) {
    shader.optimise = false;
  }
  return scene;
}

// Relative to the expected value, or to `least` where that is larger.
inline bool agrees(Vector3 actual, Vector3 expected, float tolerance, float least = 1) {
  const Vector3 error = fabs(actual - expected) / fmax(fabs(expected), splat3(least));
  return error.x <= tolerance && error.y <= tolerance && error.z <= tolerance;
}

} // namespace tandem::test
