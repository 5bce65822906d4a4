// Points of one to four dimensions, and the hashes that give each cell its random numbers. To show
// Blender's patterns, these must be the hashes that Blender uses, to the bit.
#pragma once

#include "kernel/svm/converter/math.h"

KERNEL_BEGIN

// The axes that a pattern lacks are zero. That of a pattern of one dimension is x.
typedef struct {
  SvmFloat x, y, z, w;
} SvmPoint;

KERNEL_FN float4 svm_point(Svm svm, SvmPoint point) {
  return make_float4(svm_float(svm, point.x), svm_float(svm, point.y), svm_float(svm, point.z),
                     svm_float(svm, point.w));
}

KERNEL_FN bool svm_is_read(SvmFloat output) {
  return output.word != SVM_SLOT_TAG + SVM_SCRATCH_SLOT;
}

KERNEL_FN bool svm_is_any_read(SvmVector output) {
  return svm_is_read(output.x) || svm_is_read(output.y) || svm_is_read(output.z);
}

// A whole number as the bits of an int.
KERNEL_FN uint cell_number(float whole) {
  return (uint)(int)clamp(whole, -2e9f, 2e9f);
}

KERNEL_FN uint4 cell_numbers(float4 whole) {
  return make_uint4(cell_number(whole.x), cell_number(whole.y), cell_number(whole.z),
                    cell_number(whole.w));
}

// From the first cell of a block with `side` cells along each axis to its cell `index`.
KERNEL_FN float4 block_offset(uint index, uint side) {
  const uint row = index / side;
  const uint layer = row / side;
  const uint block = layer / side;
  return make_float4((float)(index % side), (float)(row % side), (float)(layer % side),
                     (float)block);
}

KERNEL_FN uint absorbed(uint word, uint other, uint bits) {
  return (word ^ other) - rotate(other, bits);
}

KERNEL_FN void stir(uint *word, uint *previous, uint next, uint bits) {
  *word = (*word - *previous) ^ rotate(*previous, bits);
  *previous += next;
}

#define JENKINS_START(count) (0xdeadbeefU + 4 * (count) + 13)

KERNEL_FN uint jenkins_finish(uint a, uint b, uint c) {
  c = absorbed(c, b, 14);
  a = absorbed(a, c, 11);
  b = absorbed(b, a, 25);
  c = absorbed(c, b, 16);
  a = absorbed(a, c, 4);
  b = absorbed(b, a, 14);
  return absorbed(c, b, 24);
}

// Jenkins 2006, lookup3, with a seed of 13. The words of `key` after the first `count` are zero.
KERNEL_FN uint jenkins_hash(uint count, uint4 key) {
  const uint start = JENKINS_START(count);
  uint a = start + key.x;
  uint b = start + key.y;
  uint c = start + key.z;
  if (count == 4) {
    stir(&a, &c, b, 4);
    stir(&b, &a, c, 6);
    stir(&c, &b, a, 8);
    stir(&a, &c, b, 16);
    stir(&b, &a, c, 19);
    stir(&c, &b, a, 4);
    a += key.w;
  }
  return jenkins_finish(a, b, c);
}

// From 0 to 1, by the bits of the first `count` numbers. The others are zero.
KERNEL_FN float white_noise(uint count, float4 key) {
  const uint4 bits = make_uint4(as_uint(key.x), as_uint(key.y), as_uint(key.z), as_uint(key.w));
  return (float)jenkins_hash(count, bits) * 0x1p-32f;
}

#define PCG_MULTIPLIER 1664525U
#define PCG_INCREMENT 1013904223U

KERNEL_FN uint4 pcg_couple(uint dimensions, uint4 v) {
  if (dimensions == 2) {
    v.x += v.y * PCG_MULTIPLIER;
    v.y += v.x * PCG_MULTIPLIER;
  } else {
    v.x += v.y * (dimensions == 3 ? v.z : v.w);
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    v.w += v.y * v.z;
  }
  return v;
}

// The shift is a signed one, as Blender's is.
KERNEL_FN uint pcg_fold(uint word) {
  return word ^ (uint)(as_int(word) >> 16);
}

KERNEL_FN float pcg_fraction(uint word) {
  return (float)(int)(word & 0x7fffffffU) * 0x1p-31f;
}

// A point in the unit cell of two to four dimensions.
// Jarzynski and Olano 2020, "Hash Functions for GPU Rendering": pcg2d, pcg3d and pcg4d.
KERNEL_FN float4 pcg_point(uint dimensions, uint4 cell) {
  uint4 v =
      make_uint4(cell.x * PCG_MULTIPLIER + PCG_INCREMENT, cell.y * PCG_MULTIPLIER + PCG_INCREMENT,
                 cell.z * PCG_MULTIPLIER + PCG_INCREMENT, cell.w * PCG_MULTIPLIER + PCG_INCREMENT);
  v = pcg_couple(dimensions, v);
  v = pcg_couple(dimensions,
                 make_uint4(pcg_fold(v.x), pcg_fold(v.y), pcg_fold(v.z), pcg_fold(v.w)));
  return make_float4(pcg_fraction(v.x), pcg_fraction(v.y),
                     dimensions > 2 ? pcg_fraction(v.z) : 0.0f,
                     dimensions > 3 ? pcg_fraction(v.w) : 0.0f);
}

typedef struct {
  uint count;
  SvmPoint key;
  SvmFloat result;
} SvmWhiteNoise;

KERNEL_FN void svm_white_noise(Svm svm, GLOBAL const SvmWhiteNoise *node) {
  svm_set_float(svm, node->result, white_noise(node->count, svm_point(svm, node->key)));
}

KERNEL_END
