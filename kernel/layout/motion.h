// Movement while the shutter is open. Time runs from 0 to 1 through it.
#pragma once

#include "kernel/math/transform.h"

KERNEL_BEGIN

#define MID_SHUTTER 0.5f
// A ray's time is the middle of one of this many moments, so that it packs into a few bits.
#define MOMENT_BITS 11

// `steps` + 1 transforms in `motions`, at even times, between which each number changes linearly.
typedef struct {
  uint first;
  uint steps; // Zero for what keeps still.
} KernelMotion;

// So far `along` the way from one step to the next.
typedef struct {
  uint step;
  float along;
} MotionPlace;

KERNEL_FN MotionPlace motion_place(uint steps, float time) {
  MotionPlace place;
  place.step = min((uint)(time * (float)steps), steps - 1);
  place.along = time * (float)steps - (float)place.step;
  return place;
}

KERNEL_FN uint moment_at(float time) {
  return (uint)(time * (1 << MOMENT_BITS));
}

KERNEL_FN float time_of(uint moment) {
  return ((float)moment + 0.5f) / (1 << MOMENT_BITS);
}

KERNEL_END
