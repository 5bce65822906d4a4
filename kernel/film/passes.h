// The passes of the film, and how a batch's result is laid out.
#pragma once

#include "kernel/math/vector.h"

// X(name, channels, how two results merge). A result holds one pass after another, each with the
// channels of a pixel together.
#define FILM_PASS_LIST(X)                                                                          \
  X(COMBINED, 4, MERGE_SUM) /* R, G, B, and how much of the background shows through. */           \
  X(SAMPLE_COUNT, 1, MERGE_SUM)

KERNEL_BEGIN

enum { MERGE_SUM };

// PASS_name is the number of channels before the pass.
#define DECLARE_PASS(name, channels, merge)                                                        \
  PASS_##name, PASS_##name##_LAST = PASS_##name + (channels)-1,
enum { FILM_PASS_LIST(DECLARE_PASS) FILM_CHANNELS };
#undef DECLARE_PASS

KERNEL_END
