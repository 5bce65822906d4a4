// The colour of a hot body, at a luminance of one.
#pragma once

#include "kernel/svm/operand.h"

KERNEL_BEGIN

typedef struct {
  float min_channel; // Below zero, it keeps the colours that are outside Rec. 709.
  SvmFloat kelvin;
  SvmVector color;
} SvmBlackbody;

// Planck's law as the CIE 1931 observer sees it, fitted by tools/fits/blackbody.py. The range is
// Blender's.
KERNEL_FN void svm_blackbody(Svm svm, GLOBAL const SvmBlackbody *node) {
  const float x = sqrt(800.0f / clamp(svm_float(svm, node->kelvin), 800.0f, 12000.0f));
  float3 sum = make_float3(-0.6304f, 2.9726f, -39.6811f);
  sum = sum * x + make_float3(5.1657f, -15.7885f, 185.6557f);
  sum = sum * x + make_float3(-18.4371f, 34.1085f, -349.3078f);
  sum = sum * x + make_float3(21.7736f, -34.8352f, 330.774f);
  sum = sum * x + make_float3(-3.3612f, 14.8648f, -157.724f);
  sum = sum * x + make_float3(0.193f, -2.6851f, 30.2818f);
  sum = sum * x + make_float3(0.7024f, 1.1619f, -0.0805f);
  svm_set_vector(svm, node->color, fmax(sum, splat3(node->min_channel)));
}

KERNEL_END
