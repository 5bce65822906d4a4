// The sky, and light profiles. See kernel/svm/values.h; opcodes 140 to 149.
#pragma once

#define SVM_LIGHTING_LIST(X)
