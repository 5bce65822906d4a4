// What depends on the path, or serves closures. See kernel/svm/values.h; opcodes 150 to 159.
#pragma once

#include "kernel/svm/path/bevel.h"
#include "kernel/svm/path/layers.h"
#include "kernel/svm/path/light_path.h"
#include "kernel/svm/path/occlusion.h"
#include "kernel/svm/path/raycast.h"
#include "kernel/svm/path/volume.h"

#define SVM_PATH_LIST(X)                                                                           \
  X(SvmLightPath, svm_light_path, false, 150, FEATURE_PATH_STATE)                                  \
  X(SvmLightFalloff, svm_light_falloff, false, 151, FEATURE_PATH_STATE)                            \
  X(SvmOcclusion, svm_occlusion, false, 152, FEATURE_OCCLUSION)                                    \
  X(SvmThroughLayers, svm_through_layers, false, 153, FEATURE_LAYERS)                              \
  X(SvmDensity, svm_density, true, 154, FEATURE_VOLUMES)                                           \
  X(SvmGlow, svm_glow, true, 155, FEATURE_VOLUMES)                                                 \
  X(SvmBevel, svm_bevel, false, 156, FEATURE_PROBES)                                               \
  X(SvmRaycast, svm_raycast, false, 157, FEATURE_PROBES)                                           \
  X(SvmThinGlass, svm_thin_glass, false, 158, FEATURE_SPECIAL_TRANSMISSION)
