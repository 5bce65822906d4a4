// Image textures. See kernel/svm/values.h; opcodes 120 to 139.
#pragma once

#include "kernel/svm/image/image.h"
#include "kernel/svm/image/projection.h"
#include "kernel/svm/image/sample.h"

#define SVM_IMAGE_LIST(X)                                                                          \
  X(SvmImage, svm_image, false, 120, 0)                                                            \
  X(SvmImageSample, svm_image_sample, false, 121, FEATURE_IMAGE_MODES)                             \
  X(SvmRoundProjection, svm_round_projection, true, 122, FEATURE_IMAGE_MODES)                      \
  X(SvmBoxProjection, svm_box_projection, true, 123, FEATURE_IMAGE_MODES)                          \
  X(SvmLimitCoordinates, svm_limit_coordinates, true, 124, FEATURE_IMAGE_MODES)                    \
  X(SvmDirectionProjection, svm_direction_projection, true, 125, FEATURE_IMAGE_MODES)
