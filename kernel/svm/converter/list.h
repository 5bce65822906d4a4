// Maths and colour. See kernel/svm/values.h; opcodes 20 to 59.
#pragma once

#define SVM_CONVERTER_LIST(X)
