// What a surface says of itself, and bump. See kernel/svm/values.h; opcodes 90 to 119.
#pragma once

#define SVM_SURFACE_INPUT_LIST(X)
