// Image look-ups, from texels in their own bit depth.
#pragma once

#include "kernel/math/color.h"
#include "kernel/texture/tiles.h"

KERNEL_BEGIN

// Each filter is twice as wide as the one before.
enum { INTERPOLATION_CLOSEST, INTERPOLATION_LINEAR, INTERPOLATION_CUBIC };

// Channel `index`, counting through the texels that start at word `start`.
KERNEL_FN float texture_channel(const SceneView *scene, uint start, uint texel_type, uint index) {
  if (texel_type == TEXEL_BYTE) {
    const uint word = FETCH(scene, texture_words, start + index / 4);
    return (float)((word >> (8 * (index % 4))) & 0xffU) * (1.0f / 255.0f);
  }
  if (texel_type == TEXEL_FLOAT) {
    return as_float(FETCH(scene, texture_words, start + index));
  }
  GLOBAL const uint *word = ADDRESS(scene, texture_words, start + index / 2);
  if (texel_type == TEXEL_HALF) {
    return load_half(word, index % 2);
  }
  return (float)((*word >> (16 * (index % 2))) & 0xffffU) * (1.0f / 65535.0f);
}

KERNEL_FN float4 stored_texel(const SceneView *scene, KernelTexture texture, int x, int y) {
  if ((uint)x >= texture.width || (uint)y >= texture.height) {
    return make_float4(0.0f, 0.0f, 0.0f, 0.0f);
  }
  const uint index = texel_index(scene, texture, (uint)x, (uint)y);
  const uint type = texture.format & TEXTURE_TEXEL_MASK;
  if ((texture.format & TEXTURE_GREY) != 0) {
    const float grey = texture_channel(scene, texture.offset, type, index);
    return make_float4(grey, grey, grey, 1.0f);
  }
  if (type == TEXEL_BYTE) {
    const uint word = FETCH(scene, texture_words, texture.offset + index);
    return make_float4((float)(word & 0xffU), (float)((word >> 8) & 0xffU),
                       (float)((word >> 16) & 0xffU), (float)(word >> 24)) *
           (1.0f / 255.0f);
  }
  if (type == TEXEL_FLOAT) {
    return *(GLOBAL const float4 *)ADDRESS(scene, texture_words, texture.offset + index * 4);
  }
  const uint start = texture.offset + index * 2;
  return make_float4(texture_channel(scene, start, type, 0), texture_channel(scene, start, type, 1),
                     texture_channel(scene, start, type, 2),
                     texture_channel(scene, start, type, 3));
}

KERNEL_FN float4 decode_srgb(float4 color) {
  return make_float4(srgb_to_linear(color.x), srgb_to_linear(color.y), srgb_to_linear(color.z),
                     color.w);
}

// Transparent black outside the image.
KERNEL_FN float4 texture_texel(const SceneView *scene, KernelTexture texture, int x, int y) {
  const float4 texel = stored_texel(scene, texture, x, y);
  if (HAS_FEATURE(scene, TEXTURE_TILES) && (texture.format & TEXTURE_SRGB_FIRST) != 0) {
    return decode_srgb(texel);
  }
  return texel;
}

// The two texels around a coordinate, along one axis.
typedef struct {
  int first, second;
  float second_weight;
} TexelPair;

KERNEL_FN TexelPair texel_pair(float coordinate, uint size, uint interpolation, uint extension) {
  coordinate = folded_coordinate(coordinate, extension);
  const bool linear = interpolation == INTERPOLATION_LINEAR;
  const float place = clamp(coordinate, -1.0f, 2.0f) * (float)size - (linear ? 0.5f : 0.0f);
  const int last = (int)size - 1;
  TexelPair pair;
  pair.first = (int)floor(place);
  pair.second = pair.first + 1;
  pair.second_weight = linear ? place - floor(place) : 0.0f;
  if (extension == EXTENSION_REPEAT) {
    pair.first = pair.first < 0 ? last : min(pair.first, last);
    pair.second = pair.second > last ? 0 : pair.second;
  } else if (extension != EXTENSION_BLACK) {
    pair.first = clamp(pair.first, 0, last);
    pair.second = clamp(pair.second, 0, last);
  }
  return pair;
}

// To linear RGBA. As in Cycles, sRGB texels are blended first and decoded after.
KERNEL_FN float4 texture_decode(KernelTexture texture, float4 color, bool unpremultiply) {
  if (unpremultiply && color.w > 0.0f) {
    color = with_w(xyz(color) / color.w, color.w);
  }
  if ((texture.format & TEXTURE_SRGB) != 0) {
    color = decode_srgb(color);
  }
  return color;
}

// Closest or linear.
KERNEL_FN float4 texture_lookup(const SceneView *scene, uint index, float u, float v,
                                uint interpolation, uint extension, bool unpremultiply) {
  const KernelTexture texture = texture_near(scene, index, u, v, extension);
  const TexelPair x = texel_pair(u, texture.width, interpolation, extension_along(extension, 0));
  const TexelPair y = texel_pair(v, texture.height, interpolation, extension_along(extension, 1));
  float4 color = make_float4(0.0f, 0.0f, 0.0f, 0.0f);
  float4 first = color;
  // By differences, so that an opaque image has an alpha of exactly 1.
  for (int corner = 0; corner < 4; corner++) {
    const bool right = (corner & 1) != 0;
    const bool upper = (corner & 2) != 0;
    const float4 texel =
        texture_texel(scene, texture, right ? x.second : x.first, upper ? y.second : y.first);
    first = corner == 0 ? texel : first;
    color += (texel - first) * ((right ? x.second_weight : 1.0f - x.second_weight) *
                                (upper ? y.second_weight : 1.0f - y.second_weight));
  }
  return texture_decode(texture, color + first, unpremultiply);
}

KERNEL_END
