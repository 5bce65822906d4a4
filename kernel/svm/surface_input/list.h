// What a surface says of itself, and bump. See kernel/svm/values.h; opcodes 90 to 119.
#pragma once

#include "kernel/svm/surface_input/bump.h"
#include "kernel/svm/surface_input/core.h"
#include "kernel/svm/surface_input/space.h"
#include "kernel/svm/surface_input/tangent.h"
#include "kernel/svm/surface_input/view.h"
#include "kernel/svm/surface_input/wireframe.h"

#define SVM_SURFACE_INPUT_LIST(X)                                                                  \
  X(SvmStep, svm_surface_step, false, 90, FEATURE_SURFACE_NODES)                                   \
  X(SvmBarycentricStep, svm_barycentric_step, false, 91, FEATURE_SURFACE_NODES)                    \
  X(SvmBump, svm_bump, true, 92, FEATURE_SURFACE_NODES)                                            \
  X(SvmViewWeight, svm_view_weight, false, 93, FEATURE_SURFACE_NODES)                              \
  X(SvmTransform, svm_transform, false, 94, FEATURE_SURFACE_NODES)                                 \
  X(SvmObjectInfo, svm_object_info, false, 95, FEATURE_SURFACE_NODES)                              \
  X(SvmOrthonormal, svm_orthonormal, true, 96, FEATURE_SURFACE_NODES)                              \
  X(SvmTangentSpace, svm_tangent_space, true, 97, FEATURE_SURFACE_NODES)                           \
  X(SvmMappedNormal, svm_mapped_normal, false, 98, FEATURE_SURFACE_NODES)                          \
  X(SvmWireframe, svm_wireframe, false, 99, FEATURE_SURFACE_NODES)                                 \
  X(SvmCore, svm_core, false, 100, FEATURE_SURFACE_NODES)
