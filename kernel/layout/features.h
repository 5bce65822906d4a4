// How kernel code asks for a feature. They are listed in kernel/host/feature_table.h.
//
// HAS_FEATURE(scene, NAME) says whether the feature's code is to run. In an OpenCL program it is a
// constant, and code in a block `if (HAS_FEATURE(scene, NAME) && ...) { ... }` never reaches the
// driver of a scene without the feature. A program may have more features than its scene.
//
// FEATURE_IN(set, NAME) looks into a set that is known only at run time.
//
// For OpenCL, kernel/host/specialise.h resolves both. So programs hold neither the table nor the
// FEATURE_* constants, which an OpenCL enum is too narrow for.
#pragma once

#include "kernel/compat.h"

#ifndef __OPENCL_C_VERSION__
#include <kernel/host/feature_table.h>
#endif

KERNEL_BEGIN

// A set in two words: the SVM's operands are words, and an embedded profile may lack 64-bit
// integers.
typedef struct {
  uint low, high;
} PackedFeatures;

#ifdef __OPENCL_C_VERSION__

typedef PackedFeatures Features;

#else

KERNEL_FN PackedFeatures pack_features(Features features) {
  return {static_cast<uint>(features), static_cast<uint>(features >> 32)};
}

KERNEL_FN Features features_in(PackedFeatures set) {
  return Features{set.high} << 32 | set.low;
}

KERNEL_FN Features features_in(Features set) {
  return set;
}

KERNEL_FN PackedFeatures &operator|=(PackedFeatures &set, Features more) {
  return set = pack_features(features_in(set) | more);
}

// The features that this build of the CPU's kernel has.
#ifndef KERNEL_FEATURES
#define KERNEL_FEATURES tandem::kernel::FEATURE_ALL
#endif
#define HAS_FEATURE(scene, name)                                                                   \
  (((scene)->constants->features & KERNEL_FEATURES & tandem::kernel::FEATURE_##name) != 0)
#define FEATURE_IN(set, name) ((features_in(set) & tandem::kernel::FEATURE_##name) != 0)

#endif

KERNEL_END
