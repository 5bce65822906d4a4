// What kind of ray is being shaded, and how far it came.
#pragma once

#include "kernel/svm/operand.h"

KERNEL_BEGIN

// After the RAY_* bits.
enum {
  ASK_RAY_LENGTH = 1 << RAY_KIND_BITS,
  ASK_DEPTH,
  ASK_DIFFUSE_DEPTH,
  ASK_GLOSSY_DEPTH,
  ASK_TRANSMISSION_DEPTH,
  ASK_TRANSPARENT_DEPTH,
  ASK_PORTAL_DEPTH,
};

KERNEL_FN float path_fact(const ShadingPoint *point, uint question) {
  // As in Cycles, lights, the world and what casts shadows count as one bounce further on.
  const bool further = point->ray_kind == 0 || (point->ray_kind & RAY_SHADOW) != 0 ||
                       (point->flags & POINT_IN_WORLD) != 0;
  switch (question) {
  case ASK_RAY_LENGTH:
    return point->ray_length;
  case ASK_DEPTH:
    return (float)point->bounces.all + (further ? 1.0f : 0.0f);
  case ASK_DIFFUSE_DEPTH:
    return (float)point->bounces.diffuse;
  case ASK_GLOSSY_DEPTH:
    return (float)point->bounces.glossy;
  case ASK_TRANSMISSION_DEPTH:
    return (float)point->bounces.transmission;
  case ASK_TRANSPARENT_DEPTH:
    return (float)point->bounces.transparent;
  case ASK_PORTAL_DEPTH:
    return (float)(point->ray_kind & RAY_PORTALS) / (float)RAY_ONE_PORTAL;
  default:
    return (point->ray_kind & question) != 0 ? 1.0f : 0.0f;
  }
}

typedef struct {
  uint question;
  SvmFloat answer;
} SvmLightPath;

KERNEL_FN void svm_light_path(Svm svm, GLOBAL const SvmLightPath *node) {
  svm_set_float(svm, node->answer, path_fact(svm.point, node->question));
}

typedef struct {
  SvmFloat strength, smoothing;
  SvmFloat quadratic, linear, unchanging;
} SvmLightFalloff;

KERNEL_FN void svm_light_falloff(Svm svm, GLOBAL const SvmLightFalloff *node) {
  const bool distant = (svm.point->flags & POINT_IN_WORLD) != 0;
  const float length = distant ? 1.0f : svm.point->ray_length;
  const float smoothing = distant ? 0.0f : svm_float(svm, node->smoothing);
  float strength = svm_float(svm, node->strength);
  if (smoothing > 0.0f) {
    strength *= square(length) / (smoothing + square(length));
  }
  svm_set_float(svm, node->quadratic, strength);
  svm_set_float(svm, node->linear, strength * length);
  svm_set_float(svm, node->unchanging, strength * square(length));
}

KERNEL_END
