// The instructions that every program has. See kernel/svm/values.h; opcodes 4 to 19.
#pragma once

#include "kernel/svm/basic/arithmetic.h"
#include "kernel/svm/basic/checker.h"
#include "kernel/svm/basic/coordinates.h"
#include "kernel/svm/basic/mapping.h"

#define SVM_BASIC_LIST(X)                                                                          \
  X(SvmDot, svm_dot, true, 4, 0)                                                                   \
  X(SvmSplitWeight, svm_split_weight, true, 5, 0)                                                  \
  X(SvmCoordinate, svm_coordinate, false, 6, 0)                                                    \
  X(SvmAttribute, svm_attribute, false, 7, 0)                                                      \
  X(SvmEulerRotation, svm_euler_rotation, true, 8, 0)                                              \
  X(SvmMapping, svm_mapping, true, 9, 0)                                                           \
  X(SvmChecker, svm_checker, true, 10, 0)
