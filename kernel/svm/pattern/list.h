// Procedural textures. See kernel/svm/values.h; opcodes 60 to 89.
#pragma once

#define SVM_PATTERN_LIST(X)
