// The operands of the shader virtual machine (SVM).
//
// An instruction is an opcode followed by a struct of 32-bit words, which the host fills and the
// kernel reads. Every value is a scalar, so vectors need no alignment and converting, splitting or
// joining them costs nothing.
#pragma once

#include "kernel/geometry/shading_point.h"
#include "kernel/svm/watcher.h"

KERNEL_BEGIN

#define SVM_STACK_SIZE 256
// Outputs that nothing reads are written here.
#define SVM_SCRATCH_SLOT 0

// The bits of a constant, or a NaN pattern: SVM_SLOT_TAG plus a stack slot.
typedef struct {
  uint word;
} SvmFloat;
#define SVM_SLOT_TAG 0xffc00000U

typedef struct {
  SvmFloat x, y, z;
} SvmVector;

// What an instruction works with.
typedef struct {
  const SceneView *scene;
  const ShadingPoint *point;
  float *stack;
} Svm;

KERNEL_FN float svm_float(Svm svm, SvmFloat operand) {
  return operand.word >= SVM_SLOT_TAG ? svm.stack[operand.word - SVM_SLOT_TAG]
                                      : as_float(operand.word);
}

KERNEL_FN float3 svm_vector(Svm svm, SvmVector operand) {
  return make_float3(svm_float(svm, operand.x), svm_float(svm, operand.y),
                     svm_float(svm, operand.z));
}

// A zero vector stands for the shading normal.
KERNEL_FN float3 svm_normal(Svm svm, SvmVector operand) {
  return normalize_or(svm_vector(svm, operand), svm.point->normal);
}

KERNEL_FN void svm_set_float(Svm svm, SvmFloat output, float value) {
  svm.stack[output.word - SVM_SLOT_TAG] = value;
}

KERNEL_FN void svm_set_vector(Svm svm, SvmVector output, float3 value) {
  svm_set_float(svm, output.x, value.x);
  svm_set_float(svm, output.y, value.y);
  svm_set_float(svm, output.z, value.z);
}

KERNEL_END
