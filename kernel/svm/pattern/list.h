// Procedural textures. See kernel/svm/values.h; opcodes 60 to 89.
#pragma once

#include "kernel/svm/pattern/brick.h"
#include "kernel/svm/pattern/gabor.h"
#include "kernel/svm/pattern/lattice.h"
#include "kernel/svm/pattern/magic.h"
#include "kernel/svm/pattern/nearest_site.h"
#include "kernel/svm/pattern/noise.h"
#include "kernel/svm/pattern/voronoi.h"
#include "kernel/svm/pattern/wave.h"

#define SVM_PATTERN_LIST(X)                                                                        \
  X(SvmNoise, svm_noise, true, 60, FEATURE_PATTERNS)                                               \
  X(SvmNearestSite, svm_nearest_site, true, 61, FEATURE_PATTERNS)                                  \
  X(SvmWave, svm_wave, true, 62, FEATURE_PATTERNS)                                                 \
  X(SvmMagic, svm_magic, true, 63, FEATURE_PATTERNS)                                               \
  X(SvmBrick, svm_brick, true, 64, FEATURE_PATTERNS)                                               \
  X(SvmWhiteNoise, svm_white_noise, true, 65, FEATURE_PATTERNS)                                    \
  X(SvmFractal, svm_fractal, true, 66, FEATURE_RARE_PATTERNS)                                      \
  X(SvmVoronoi, svm_voronoi, true, 67, FEATURE_RARE_PATTERNS)                                      \
  X(SvmGabor, svm_gabor, true, 68, FEATURE_RARE_PATTERNS)
