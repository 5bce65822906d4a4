// The image and environment textures.
#pragma once

#include "kernel/math/projection.h"
#include "kernel/svm/operand.h"
#include "kernel/texture/image.h"

KERNEL_BEGIN

enum { PROJECTION_FLAT, PROJECTION_EQUIRECTANGULAR, PROJECTION_MIRROR_BALL };

typedef struct {
  uint texture;
  uint projection;
  uint interpolation;
  uint extension;
  uint unpremultiply;
  SvmVector vector;
  SvmVector color;
  SvmFloat alpha;
} SvmImage;

KERNEL_FN float2 image_coordinates(uint projection, float3 vector) {
  if (projection == PROJECTION_EQUIRECTANGULAR) {
    return direction_to_equirectangular(vector);
  }
  if (projection == PROJECTION_MIRROR_BALL) {
    return direction_to_mirror_ball(normalize_or(vector, splat3(0.0f)));
  }
  return make_float2(vector.x, vector.y);
}

KERNEL_FN void svm_image(Svm svm, GLOBAL const SvmImage *node) {
  const float2 uv = image_coordinates(node->projection, svm_vector(svm, node->vector));
  note_lookup(svm.scene, node->texture, uv.x, uv.y, node->extension);
  const float4 texel = texture_lookup(svm.scene, node->texture, uv.x, uv.y, node->interpolation,
                                      node->extension, node->unpremultiply != 0);
  svm_set_vector(svm, node->color, xyz(texel));
  svm_set_float(svm, node->alpha, texel.w);
}

KERNEL_END
