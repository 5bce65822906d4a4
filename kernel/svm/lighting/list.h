// The sky, and light profiles. See kernel/svm/values.h; opcodes 140 to 149.
#pragma once

#include "kernel/svm/lighting/ies.h"
#include "kernel/svm/lighting/sky.h"

#define SVM_LIGHTING_LIST(X)                                                                       \
  X(SvmSky, svm_sky, false, 140, FEATURE_SKY)                                                      \
  X(SvmIes, svm_ies, false, 141, FEATURE_SKY)                                                      \
  X(SvmObjectIncoming, svm_object_incoming, false, 142, FEATURE_SKY)
