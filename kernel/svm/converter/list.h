// Maths and colour. See kernel/svm/values.h; opcodes 20 to 59.
#pragma once

#include "kernel/svm/converter/blackbody.h"
#include "kernel/svm/converter/blend.h"
#include "kernel/svm/converter/color_model.h"
#include "kernel/svm/converter/curve.h"
#include "kernel/svm/converter/map_range.h"
#include "kernel/svm/converter/math.h"
#include "kernel/svm/converter/vector_math.h"

#define SVM_CONVERTER_LIST(X)                                                                      \
  X(SvmMath, svm_math, true, 20, FEATURE_MATH_NODES)                                               \
  X(SvmVectorMath, svm_vector_math, true, 21, FEATURE_MATH_NODES)                                  \
  X(SvmBlend, svm_blend, true, 22, FEATURE_MATH_NODES)                                             \
  X(SvmColorModel, svm_color_model, true, 23, FEATURE_MATH_NODES)                                  \
  X(SvmMapRange, svm_map_range, true, 24, FEATURE_MATH_NODES)                                      \
  X(SvmCurve, svm_curve, false, 25, FEATURE_MATH_NODES)                                            \
  X(SvmBlackbody, svm_blackbody, true, 26, FEATURE_MATH_NODES)
