// The instructions that compute values, and the interpreter for programs that only sum a colour.
#pragma once

#include "kernel/svm/basic/list.h"
#include "kernel/svm/converter/list.h"
#include "kernel/svm/image/list.h"
#include "kernel/svm/lighting/list.h"
#include "kernel/svm/path/list.h"
#include "kernel/svm/pattern/list.h"
#include "kernel/svm/surface_input/list.h"

// X(struct, function, whether the result depends on the operands alone, opcode, FEATURE_* or 0)
// A program loses the lines of the features that it lacks, so opcodes are written out.
#define SVM_VALUE_LIST(X)                                                                          \
  SVM_BASIC_LIST(X)                                                                                \
  SVM_CONVERTER_LIST(X)                                                                            \
  SVM_IMAGE_LIST(X)                                                                                \
  SVM_LIGHTING_LIST(X)                                                                             \
  SVM_PATH_LIST(X)                                                                                 \
  SVM_PATTERN_LIST(X)                                                                              \
  SVM_SURFACE_INPUT_LIST(X)

KERNEL_BEGIN

// Skips `words` of the program if the weight is zero: the unselected side of a mix.
typedef struct {
  SvmFloat weight;
  uint words;
} SvmSkip;

// Emission and transparency are each just a colour.
typedef struct {
  SvmFloat weight;
  SvmVector color;
  SvmFloat strength;
} SvmEmission;

typedef struct {
  SvmFloat weight;
  SvmVector color;
} SvmTransparent;

#define SVM_OPCODE(type) OPCODE_##type
#define DECLARE_OPCODE(type, function, pure, opcode, feature) SVM_OPCODE(type) = (opcode),
enum {
  OPCODE_END,
  SVM_OPCODE(SvmSkip),
  SVM_OPCODE(SvmEmission),
  SVM_OPCODE(SvmTransparent),
  SVM_VALUE_LIST(DECLARE_OPCODE) FIRST_LOBE_OPCODE = 200
};
#undef DECLARE_OPCODE

#define SVM_WORDS(type) ((uint)(sizeof(type) / sizeof(uint)))

// These are most of the interpreter's code. They need no scene or point, so they can be one
// function that is called, where the rest of the interpreter is copied into each of its users.
#define SVM_IS_CALLED(pure, feature) ((pure) ? (feature) != 0 : false)

KERNEL_CALL uint svm_compute(float *stack, uint opcode, GLOBAL const uint *operands) {
  const Svm svm = {0, 0, stack};
  switch (opcode) {
#define RUN_INSTRUCTION(type, function, pure, opcode, feature)                                     \
  case SVM_OPCODE(type):                                                                           \
    if (SVM_IS_CALLED(pure, feature)) {                                                            \
      function(svm, (GLOBAL const type *)operands);                                                \
    }                                                                                              \
    return SVM_WORDS(type);
    SVM_VALUE_LIST(RUN_INSTRUCTION)
#undef RUN_INSTRUCTION
  default:
    return 0;
  }
}

// Runs one instruction that is not a lobe, and returns how many words follow its opcode.
SHARED_CALL uint svm_step(Svm svm, uint opcode, GLOBAL const uint *operands, float3 *emission,
                          float3 *transparency) {
  switch (opcode) {
#define RUN_INSTRUCTION(type, function, pure, opcode, feature)                                     \
  case SVM_OPCODE(type):                                                                           \
    if (SVM_IS_CALLED(pure, feature)) {                                                            \
      break;                                                                                       \
    }                                                                                              \
    function(svm, (GLOBAL const type *)operands);                                                  \
    return SVM_WORDS(type);
    SVM_VALUE_LIST(RUN_INSTRUCTION)
#undef RUN_INSTRUCTION
  case SVM_OPCODE(SvmEmission): {
    GLOBAL const SvmEmission *node = (GLOBAL const SvmEmission *)operands;
    *emission += svm_vector(svm, node->color) *
                 (svm_float(svm, node->weight) * svm_float(svm, node->strength));
    return SVM_WORDS(SvmEmission);
  }
  case SVM_OPCODE(SvmTransparent): {
    GLOBAL const SvmTransparent *node = (GLOBAL const SvmTransparent *)operands;
    *transparency += non_negative(svm_vector(svm, node->color)) * svm_float(svm, node->weight);
    return SVM_WORDS(SvmTransparent);
  }
  default: {
    GLOBAL const SvmSkip *node = (GLOBAL const SvmSkip *)operands;
    return SVM_WORDS(SvmSkip) + (svm_float(svm, node->weight) == 0.0f ? node->words : 0);
  }
  }
  return svm_compute(svm.stack, opcode, operands);
}

// Runs a shader's emission or transparency program. Programs only ever step forwards.
KERNEL_FN float3 svm_run_color(const SceneView *scene, const ShadingPoint *point, uint program) {
  float3 sum = splat3(0.0f);
  if (program == NO_INDEX) {
    return sum;
  }
  note_program(scene, point, program);
  float stack[SVM_STACK_SIZE];
  const Svm svm = {scene, point, stack};
  GLOBAL const uint *word = ADDRESS(scene, svm_words, program);
  while (*word != OPCODE_END) {
    program += 1 + svm_step(svm, *word, word + 1, &sum, &sum);
    word = ADDRESS(scene, svm_words, program);
  }
  return sum;
}

KERNEL_FN float3 shader_emission(const SceneView *scene, const ShadingPoint *point) {
  const KernelShader shader = FETCH(scene, shaders, point->shader);
  return unpack3(shader.constant_emission) + svm_run_color(scene, point, shader.emission_program);
}

KERNEL_FN float3 shader_transparency(const SceneView *scene, const ShadingPoint *point) {
  return svm_run_color(scene, point, FETCH(scene, shaders, point->shader).transparency_program);
}

KERNEL_END
