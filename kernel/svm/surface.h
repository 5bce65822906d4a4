// The interpreter for whole surface programs.
#pragma once

#include "kernel/svm/lobes/hair.h"
#include "kernel/svm/lobes/principled.h"
#include "kernel/svm/values.h"

// The instructions that add lobes. Each starts with its weight, which is its share of the mixes
// above it, and the FEATURE_* bits that its operands call for.
// X(struct, function, diffuse lobes added, microfacet lobes added, opcode, FEATURE_* or 0)
#define SVM_LOBE_LIST(X)                                                                           \
  X(SvmDiffuse, svm_diffuse, 1, 0, 200, 0)                                                         \
  X(SvmGlossy, svm_glossy, 0, 1, 201, 0)                                                           \
  X(SvmGlass, svm_glass, 0, 1, 202, 0)                                                             \
  X(SvmPrincipled, svm_principled, 1, 1, 203, 0)                                                   \
  X(SvmMetallic, svm_metallic, 0, 1, 204, FEATURE_RARE_CLOSURES)                                   \
  X(SvmSubsurface, svm_subsurface, 1, 0, 205, FEATURE_SUBSURFACE)                                  \
  X(SvmHoldout, svm_holdout, 0, 0, 206, FEATURE_LAYERS)                                            \
  X(SvmSurfaceNormal, svm_surface_normal, 0, 0, 207, FEATURE_SURFACE_NODES)                        \
  X(SvmHair, svm_hair, 1, 0, 208, FEATURE_HAIR)                                                    \
  X(SvmPrincipledHair, svm_principled_hair, 1, 0, 209, FEATURE_HAIR)                               \
  X(SvmRayPortal, svm_ray_portal, 1, 0, 210, FEATURE_SPECIAL_TRANSMISSION)

KERNEL_BEGIN

#define DECLARE_OPCODE(type, function, diffuse, microfacet, opcode, feature)                       \
  SVM_OPCODE(type) = (opcode),
enum { SVM_LOBE_LIST(DECLARE_OPCODE) };
#undef DECLARE_OPCODE

// Without `with_lobes`, gives only emission and transparency.
SHARED_CALL void shader_closures(const SceneView *scene, const ShadingPoint *point, bool with_lobes,
                                 Closures *closures) {
  const KernelShader shader = FETCH(scene, shaders, point->shader);
  closures_clear(closures);
  closures->surface_normal = point->normal;
  closures->emission = unpack3(shader.constant_emission);
  const bool only_lobes =
      shader.emission_program == NO_INDEX && shader.transparency_program == NO_INDEX;
  if (shader.surface_program == NO_INDEX || (only_lobes && !with_lobes)) {
    return;
  }
  note_program(scene, point, shader.surface_program);
  float stack[SVM_STACK_SIZE];
  const Svm svm = {scene, point, stack};
  // Lobes are run outside the inner loop, so that threads which differ only in their textures meet
  // again before the costly part.
  for (uint place = shader.surface_program;;) {
    GLOBAL const uint *word = ADDRESS(scene, svm_words, place);
    while (*word != OPCODE_END && *word < FIRST_LOBE_OPCODE) {
      place += 1 + svm_step(svm, *word, word + 1, &closures->emission, &closures->transparency);
      word = ADDRESS(scene, svm_words, place);
    }
    switch (*word) {
#define RUN_INSTRUCTION(type, function, diffuse, microfacet, opcode, feature)                      \
  case SVM_OPCODE(type):                                                                           \
    if (with_lobes) {                                                                              \
      function(svm, (GLOBAL const type *)(word + 1), closures);                                    \
    }                                                                                              \
    place += 1 + SVM_WORDS(type);                                                                  \
    break;
      SVM_LOBE_LIST(RUN_INSTRUCTION)
#undef RUN_INSTRUCTION
    default:
      return;
    }
  }
}

KERNEL_END
