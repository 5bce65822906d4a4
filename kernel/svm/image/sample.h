// The general image look-up: any filter, UDIM tiles, and a weight.
#pragma once

#include "kernel/svm/operand.h"
#include "kernel/texture/filter.h"

KERNEL_BEGIN

// Tiles are numbered in rows of ten.
#define UDIM_COLUMNS 10
#define UDIM_ROWS 100

// Adds a weighted look-up to a sum. With `tile_count` above zero, `texture` is where a table starts
// that has each tile's texture, or -1 if there is none.
typedef struct {
  uint texture;
  uint tile_count;
  uint interpolation;
  uint extension;
  uint unpremultiply;
  SvmFloat u, v, weight;
  SvmVector color_before;
  SvmFloat alpha_before;
  SvmVector color;
  SvmFloat alpha;
} SvmImageSample;

KERNEL_FN float4 image_sample(const SceneView *scene, GLOBAL const SvmImageSample *node, float u,
                              float v) {
  uint texture = node->texture;
  if (node->tile_count != 0) {
    // As in Cycles, the first row and column also reach one unit below zero.
    const bool inside = u > -1.0f && u < UDIM_COLUMNS && v > -1.0f && v < UDIM_ROWS;
    const int column = inside ? (int)u : 0;
    const int row = inside ? (int)v : UDIM_ROWS;
    const uint tile = (uint)(row * UDIM_COLUMNS + column);
    const float entry = tile < node->tile_count ? FETCH(scene, tables, texture + tile) : -1.0f;
    if (entry < 0.0f) {
      return make_float4(1.0f, 0.0f, 1.0f, 1.0f);
    }
    texture = (uint)entry;
    u -= (float)column;
    v -= (float)row;
  }
  note_lookup(scene, texture, u, v, node->extension);
  const KernelTexture record = texture_near(scene, texture, u, v, node->extension);
  return texture_decode(record,
                        texture_filter(scene, record, u, v, node->interpolation, node->extension),
                        node->unpremultiply != 0);
}

KERNEL_FN void svm_image_sample(Svm svm, GLOBAL const SvmImageSample *node) {
  float4 sum = with_w(svm_vector(svm, node->color_before), svm_float(svm, node->alpha_before));
  const float weight = svm_float(svm, node->weight);
  if (weight > 0.0f) {
    sum += image_sample(svm.scene, node, svm_float(svm, node->u), svm_float(svm, node->v)) * weight;
  }
  svm_set_vector(svm, node->color, xyz(sum));
  svm_set_float(svm, node->alpha, sum.w);
}

KERNEL_END
