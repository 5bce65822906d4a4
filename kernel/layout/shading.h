// The flat arrays that describe shaders and textures.
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

// The most lobes of one kind that a shading point can have.
#define MAX_LOBES 16
#define MAX_SUBSURFACE_LOBES 4
#define MAX_HAIR_LOBES 4
#define MAX_PHASE_LOBES 8

// A graph compiles to four programs, each an offset into svm_words or NO_INDEX.
typedef struct ALIGNED_16 {
  PackedFloat3 constant_emission; // Added to what the programs emit.
  uint surface_program;
  uint emission_program;
  uint transparency_program;
  // The probability, per square metre, that light sampling picks a point with this shader.
  float light_density;
  uint flags;
  uint volume_program;
  float index;
  uint light_word; // For the sampling of lights.
  // Into svm_words, if the film has UVs, motion or AOVs: see PASS_WORD_UV.
  uint pass_words;
} KernelShader;
ASSERT_SIZE(KernelShader, 48);

enum {
  SHADER_HAS_VOLUME = 1 << 0,
  SHADER_ONLY_VOLUME = 1 << 1, // Its surface is just the volume's boundary.
  SHADER_BUMP_CORRECTION = 1 << 2,
  SHADER_EMISSION_TRACES =
      1 << 3, // It depends on rays of its own, so a light sample cannot tell it.
  SHADER_CULL_BACK_FACES = 1 << 4,
  // Shading its surface may run into a feature that implies FEATURE_RARE_SHADERS.
  SHADER_RARE = 1 << 5,
  SHADER_RICH = 1 << 6, // If not, into one that implies FEATURE_RICH_SHADERS.
};

// What fills one object, or the world.
typedef struct ALIGNED_16 {
  uint shader;
  uint object;
  // NO_INDEX if the volume is homogeneous. Otherwise a grid in `tables`: n, a power of two; for
  // each axis the n - 1 planes between n cells; an entry for each cell, x varying fastest; and the
  // nodes of the cells' k-d trees. kernel/volume/collisions.h describes entries and nodes.
  uint grid;
  float mean_extinction; // Of the densest channel.
  uint first_binding;    // As in KernelPart.
  float density_scale;
  // Unless the first is zero, the binding before the first is a velocity: see advected().
  float velocity_scale, grid_time;
} KernelVolume;
ASSERT_SIZE(KernelVolume, 32);

enum { TEXEL_BYTE, TEXEL_SHORT, TEXEL_HALF, TEXEL_FLOAT };

// Rows run from the bottom up. Texels have one channel or four.
typedef struct ALIGNED_16 {
  uint offset; // Into texture_words; a multiple of four.
  uint width;
  uint height;
  uint format; // TEXEL_*, plus TEXTURE_* bits.
} KernelTexture;
ASSERT_SIZE(KernelTexture, 16);

enum {
  TEXTURE_TEXEL_MASK = 3,
  TEXTURE_GREY = 1 << 2,
  TEXTURE_SRGB = 1 << 3,
  // Its words start with one for each cell of TEXTURE_TILE_SIZE texels square, which tells how many
  // words on the cell's KernelTile is.
  TEXTURE_TILED = 1 << 4,
  TEXTURE_ONE_TILE = 1 << 5, // Only in what texture_near() returns: it stands for a tile's level.
  // In place of TEXTURE_SRGB: texels are decoded before they are blended. A mip level would
  // otherwise be darker than the texels that it stands for.
  TEXTURE_SRGB_FIRST = 1 << 6,
};

#define TEXTURE_TILE_SIZE 128U

// A part of one mip level. Its texels follow. They include a margin for the widest filter, which at
// the image's edges wraps around.
typedef struct ALIGNED_16 {
  uint level_width, level_height;
  uint format;
  uint unused;
  uint left, bottom, columns, rows;
} KernelTile;
ASSERT_SIZE(KernelTile, 32);
#define TILE_WORDS 8U

// The sizes of the tables in ggx_tables, and where each starts. Every axis spans 0 to 1, and the
// first named varies fastest.
enum {
  GGX_ALBEDO_SIZE = 32,
  GGX_FRESNEL_SIZE = 16,
  // The albedo of a white, singly scattering lobe, by roughness and view cosine.
  GGX_ALBEDO_TABLE = 0,
  // Its cosine-weighted mean over views, by roughness.
  GGX_MEAN_ALBEDO_TABLE = GGX_ALBEDO_SIZE * GGX_ALBEDO_SIZE,
  // How far a dielectric's mean Fresnel factor is from F0 towards 1, by roughness, view cosine
  // and the fourth root of F0.
  GGX_FRESNEL_TABLE = GGX_MEAN_ALBEDO_TABLE + GGX_ALBEDO_SIZE,
  GGX_PLANE_SIZE = GGX_FRESNEL_SIZE * GGX_FRESNEL_SIZE,
  GGX_CUBE_SIZE = GGX_PLANE_SIZE * GGX_FRESNEL_SIZE,
  // Over the same axes, the albedo of clear glass seen from outside, and then from inside.
  GGX_GLASS_TABLE = GGX_FRESNEL_TABLE + GGX_CUBE_SIZE,
  // Their means over views.
  GGX_MEAN_GLASS_TABLE = GGX_GLASS_TABLE + 2 * GGX_CUBE_SIZE,
  // The mean of Schlick's (1 - cosine)^5 over the facets, by roughness and view cosine.
  GGX_SCHLICK_TABLE = GGX_MEAN_GLASS_TABLE + 2 * GGX_PLANE_SIZE,
  GGX_TABLES_SIZE = GGX_SCHLICK_TABLE + GGX_ALBEDO_SIZE * GGX_ALBEDO_SIZE,
};

KERNEL_END
