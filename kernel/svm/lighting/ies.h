// A luminaire's measured intensity in each direction.
#pragma once

#include "kernel/svm/operand.h"

KERNEL_BEGIN

// The way to the viewer in the object's space, into which Cycles takes it as if it were a normal.
typedef struct {
  SvmVector result;
} SvmObjectIncoming;

KERNEL_FN void svm_object_incoming(Svm svm, GLOBAL const SvmObjectIncoming *node) {
  float3 way = svm.point->incoming;
  if (svm.point->object != NO_INDEX) {
    way = transform_transposed(FETCH(svm.scene, objects, svm.point->object).to_world, way);
  }
  svm_set_vector(svm, node->result, normalize_or(way, splat3(0.0f)));
}

// The table holds the azimuths, then the polar angles, then a row of intensities for each azimuth.
// Both lists rise, and have an extra entry at each end for the outer points of a cubic.
typedef struct {
  uint table;
  uint azimuth_count;
  uint polar_count;
  SvmVector vector;
  SvmFloat strength;
  SvmFloat factor;
} SvmIes;

typedef struct {
  uint first; // Of the four entries around the angle; NO_INDEX if it was not measured.
  float fraction;
} IesInterval;

KERNEL_FN IesInterval ies_interval(const SceneView *scene, uint angles, uint count, float angle) {
  uint low = 1;
  uint high = count - 2;
  while (high - low > 1) {
    const uint middle = (low + high) / 2;
    const bool below = FETCH(scene, tables, angles + middle) < angle;
    low = below ? middle : low;
    high = below ? high : middle;
  }
  const float start = FETCH(scene, tables, angles + low);
  const float end = FETCH(scene, tables, angles + high);
  const IesInterval interval = {angle >= start && angle <= end ? low - 1 : NO_INDEX,
                                safe_divide(angle - start, end - start)};
  return interval;
}

// Of one of the four points of a Catmull-Rom spline.
KERNEL_FN float ies_spline_weight(uint point, float fraction) {
  const float x = fabs(fraction + 1.0f - (float)point);
  return x < 1.0f ? 1.0f + x * x * (1.5f * x - 2.5f) : 0.5f * (1.0f - x) * square(2.0f - x);
}

KERNEL_FN void svm_ies(Svm svm, GLOBAL const SvmIes *node) {
  const float3 vector = svm_vector(svm, node->vector);
  const uint polar_angles = node->table + node->azimuth_count;
  const IesInterval azimuth = ies_interval(svm.scene, node->table, node->azimuth_count,
                                           clamp(atan2(vector.x, vector.y) + PI, 0.0f, TWO_PI));
  const float from_axis = sqrt(square(vector.x) + square(vector.y));
  const IesInterval polar = ies_interval(svm.scene, polar_angles, node->polar_count,
                                         fmin(atan2(from_axis, -vector.z), PI));
  float sum = 0.0f;
  for (uint i = 0; i < 16 && azimuth.first != NO_INDEX && polar.first != NO_INDEX; i++) {
    const uint row = polar_angles + (1 + azimuth.first + i / 4) * node->polar_count;
    sum += FETCH(svm.scene, tables, row + polar.first + i % 4) *
           ies_spline_weight(i / 4, azimuth.fraction) * ies_spline_weight(i % 4, polar.fraction);
  }
  svm_set_float(svm, node->factor, fmax(sum, 0.0f) * svm_float(svm, node->strength));
}

KERNEL_END
