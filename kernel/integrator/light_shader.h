// Shaders that run on the side of a step: those of lights, and those of AOVs.
#pragma once

#include "kernel/svm/values.h"

KERNEL_BEGIN

KERNEL_CALL float3 color_by_call(const SceneView *scene, const ShadingPoint *point, uint program) {
  return svm_run_color(scene, point, program);
}

// As trace_aside(), for a colour program: all such share one copy of the interpreter.
KERNEL_FN float3 color_aside(const SceneView *scene, const ShadingPoint *point, uint program) {
  const SceneView scene_copy = *scene;
  const ShadingPoint point_copy = *point;
  return color_by_call(&scene_copy, &point_copy, program);
}

// A small interpreter is copied to where it is used, which is faster. One with the rare
// instructions is called, since drivers take long to compile each copy.
KERNEL_FN float3 light_emission(const SceneView *scene, const ShadingPoint *point) {
  if (HAS_FEATURE(scene, RARE_SHADERS)) {
    const KernelShader shader = FETCH(scene, shaders, point->shader);
    return unpack3(shader.constant_emission) + color_aside(scene, point, shader.emission_program);
  }
  return shader_emission(scene, point);
}

KERNEL_END
