// Sparse mip-mapped textures, after Barrett 2008, "Sparse Virtual Textures". The host has chosen
// one level for each cell, so a look-up needs no derivatives.
#pragma once

#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

enum { EXTENSION_REPEAT, EXTENSION_CLAMP, EXTENSION_BLACK, EXTENSION_MIRROR };
// These repeat along one axis, and clamp along the other.
enum { EXTENSION_REPEAT_U = EXTENSION_MIRROR + 1, EXTENSION_REPEAT_V };

// `axis` is 0 for u, and 1 for v.
KERNEL_FN uint extension_along(uint extension, uint axis) {
  if (extension < EXTENSION_REPEAT_U) {
    return extension;
  }
  return extension == EXTENSION_REPEAT_U + axis ? EXTENSION_REPEAT : EXTENSION_CLAMP;
}

// Moved by whole periods into the image, if that has any.
KERNEL_FN float folded_coordinate(float coordinate, uint extension) {
  if (extension == EXTENSION_REPEAT) {
    return fmin(coordinate - floor(coordinate), BELOW_ONE);
  }
  if (extension == EXTENSION_MIRROR) {
    return fabs(coordinate - 2.0f * floor(0.5f * coordinate + 0.5f));
  }
  return coordinate;
}

KERNEL_FN uint cells_along(uint size) {
  return (size + TEXTURE_TILE_SIZE - 1) / TEXTURE_TILE_SIZE;
}

KERNEL_FN uint cell_along(float coordinate, uint size, uint extension) {
  const float texel = saturate(folded_coordinate(coordinate, extension)) * (float)size;
  return min((uint)texel, size - 1) / TEXTURE_TILE_SIZE;
}

// The texture for a look-up at these coordinates. It may have no other texels than those near them.
KERNEL_FN KernelTexture texture_near(const SceneView *scene, uint index, float u, float v,
                                     uint extension) {
  KernelTexture texture = FETCH(scene, textures, index);
  if (HAS_FEATURE(scene, TEXTURE_TILES) && (texture.format & TEXTURE_TILED) != 0) {
    const uint cell =
        cell_along(v, texture.height, extension_along(extension, 1)) * cells_along(texture.width) +
        cell_along(u, texture.width, extension_along(extension, 0));
    const uint start = texture.offset + FETCH(scene, texture_words, texture.offset + cell);
    GLOBAL const KernelTile *tile = (GLOBAL const KernelTile *)ADDRESS(scene, texture_words, start);
    texture.offset = start + TILE_WORDS;
    texture.width = tile->level_width;
    texture.height = tile->level_height;
    texture.format = tile->format | TEXTURE_ONE_TILE;
  }
  return texture;
}

// Where a texel of the image is among those that are stored.
KERNEL_FN uint texel_index(const SceneView *scene, KernelTexture texture, uint x, uint y) {
  if (HAS_FEATURE(scene, TEXTURE_TILES) && (texture.format & TEXTURE_ONE_TILE) != 0) {
    GLOBAL const KernelTile *tile =
        (GLOBAL const KernelTile *)ADDRESS(scene, texture_words, texture.offset - TILE_WORDS);
    const uint column = x - tile->left + (x < tile->left ? texture.width : 0);
    const uint row = y - tile->bottom + (y < tile->bottom ? texture.height : 0);
    // Coordinates that are not finite lead anywhere.
    return min(row, tile->rows - 1) * tile->columns + min(column, tile->columns - 1);
  }
  return y * texture.width + x;
}

KERNEL_END
