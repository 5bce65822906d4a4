// What depends on the path. See kernel/svm/values.h; opcodes 150 to 159.
#pragma once

#define SVM_PATH_LIST(X)
