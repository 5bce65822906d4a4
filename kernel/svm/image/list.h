// Image textures. See kernel/svm/values.h; opcodes 120 to 139.
#pragma once

#include "kernel/svm/image/image.h"

#define SVM_IMAGE_LIST(X) X(SvmImage, svm_image, false, 120, 0)
