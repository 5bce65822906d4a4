// The table of features: the coarse parts of the kernel that a scene pays for only if it uses them.
// All that depends on which features exist is derived from it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// X(name, bit, features that it implies, programs that it concerns, traits, test needs)
//
// A program that a feature does not concern is built without it, even for a scene that has it.
// The self-test's scene can show a feature only together with at least one of its test needs.
// clang-format off
#define KERNEL_FEATURE_LIST(X)                                                                     \
  /* A two-level BVH: a TLAS over instances, and a BLAS for each mesh. */                          \
  X(INSTANCES, 0, 0, IN_ALL, IS_PLAIN | IS_COMMON | IS_SPARE, 0)                                   \
  /* Surfaces that rays pass straight through. */                                                  \
  X(TRANSPARENCY, 1, 0, IN_SHADERS | IN_TRACE, IS_PLAIN | IS_COMMON | IS_SPARE, 0)                 \
  /* A shader with more than one lobe of a kind. */                                                \
  X(MANY_LOBES, 2, FEATURE_RARE_SHADERS, IN_SURFACES & ~IN_ONE_LOBE,                               \
    IS_PLAIN | IS_COMMON | IS_COSTLY_SPARE, 0)                                                     \
  /* Point, spot and area lights. */                                                               \
  X(LAMPS, 3, 0, IN_LIGHTING, IS_PLAIN | IS_COMMON | IS_SPARE, 0)                                  \
  /* Emissive triangles that are sampled as lights. */                                             \
  X(MESH_LIGHTS, 4, 0, IN_LIGHTING, IS_PLAIN | IS_COMMON | IS_SPARE, 0)                            \
  /* An importance-sampled world. */                                                               \
  X(WORLD_LIGHT, 5, 0, IN_LIGHTING, IS_PLAIN | IS_COMMON | IS_SPARE, 0)                            \
  /* A lamp, sun or mesh light whose emission is not constant. */                                  \
  X(SHADED_LIGHTS, 6, 0, IN_LIGHTING, IS_PLAIN | IS_COMMON | IS_SPARE, 0)                          \
  /* Lights are picked by what they give each point. */                                            \
  X(LIGHT_TREE, 7, FEATURE_HISTORY, IN_LIGHTING, IS_COMMON, FEATURE_LAMPS | FEATURE_MESH_LIGHTS)   \
  /* The world is sampled through openings, or towards the sky's sun. */                           \
  X(PORTALS, 8, FEATURE_WORLD_LIGHT, IN_LIGHTING, IS_COMMON, FEATURE_LAMPS | FEATURE_SKY)          \
  /* A lens, or a projection other than perspective. */                                            \
  X(CAMERAS, 9, 0, IN_SHADERS | IN_QUEUE, IS_COMMON | IS_SPARE, 0)                                 \
  /* Converter and colour nodes. */                                                                \
  X(MATH_NODES, 10, FEATURE_RICH_SHADERS, IN_SHADERS & ~IN_SHADE, IS_COMMON, 0)                    \
  /* The common procedural textures. */                                                            \
  X(PATTERNS, 11, FEATURE_RICH_SHADERS, IN_SHADERS & ~IN_SHADE, IS_COMMON, 0)                      \
  /* The other procedural textures. */                                                             \
  X(RARE_PATTERNS, 12, FEATURE_RARE_SHADERS, IN_SHADERS & ~IN_ONE_LOBE, 0, 0)                      \
  /* Bump, normal maps, Fresnel and other inputs. */                                               \
  X(SURFACE_NODES, 13, FEATURE_BEAMS | FEATURE_RICH_SHADERS,                                       \
    (IN_SHADERS | IN_SUBSURFACE) & ~IN_SHADE, IS_COMMON | IS_COSTLY_SPARE, 0)                      \
  /* Cubic filtering, tiles and projections. */                                                    \
  X(IMAGE_MODES, 14, FEATURE_RICH_SHADERS, IN_SHADERS & ~IN_SHADE, IS_COMMON, 0)                   \
  /* The physical sky, and IES profiles. */                                                        \
  X(SKY, 15, 0, IN_SHADERS, IS_COMMON, 0)                                                          \
  /* Coat, sheen, transmission, holdout. */                                                        \
  X(LAYERS, 16, FEATURE_RICH_SHADERS, IN_SHADERS & ~IN_SHADE, IS_COMMON | IS_SPARE, 0)             \
  /* Anisotropy, thin films, and the less used BSDFs. */                                           \
  X(RARE_CLOSURES, 17, FEATURE_RARE_SHADERS, IN_SHADERS & ~IN_ONE_LOBE, IS_COSTLY_SPARE, 0)        \
  /* Shaders or settings that depend on the kind of ray. */                                        \
  X(PATH_STATE, 18, FEATURE_HISTORY, IN_ALL, IS_COMMON, 0)                                         \
  /* Objects or lights that some kinds of ray do not see. */                                       \
  X(VISIBILITY, 19, FEATURE_PATH_STATE, IN_ALL & ~IN_QUEUE, IS_COMMON | IS_SPARE, 0)               \
  /* A surface's shader traces rays. Those of lights, shadows and volumes never do. */             \
  X(SHADER_RAYS, 20, FEATURE_VISIBILITY | FEATURE_RARE_SHADERS, IN_SURFACES & ~IN_ONE_LOBE, 0,     \
    FEATURE_OCCLUSION | FEATURE_PROBES)                                                            \
  /* Light that scatters under a surface. */                                                       \
  X(SUBSURFACE, 21, FEATURE_VISIBILITY | FEATURE_RARE_SHADERS,                                     \
    IN_ALL & ~(IN_ONE_LOBE | IN_TRACE | IN_TRANSPARENT), 0, 0)                                     \
  /* Media that absorb, scatter or shine. */                                                       \
  X(VOLUMES, 22, FEATURE_TRANSPARENCY | FEATURE_PATH_STATE, IN_ALL, 0, 0)                          \
  /* A camera or objects that move while the shutter is open. */                                   \
  X(MOTION, 23, FEATURE_PATH_STATE, IN_ALL, 0, 0)                                                  \
  /* Passes that describe surfaces, up to the denoiser's guides. */                                \
  X(PASSES, 24, 0, IN_ALL, IS_COMMON, 0)                                                           \
  /* The light tree picks as Cycles' does: see light/tree.h. */                                    \
  X(CAUTIOUS_TREE, 25, FEATURE_LIGHT_TREE, IN_LIGHTING, 0, 0)                                      \
  /* The ambient occlusion node. */                                                                \
  X(OCCLUSION, 26, FEATURE_SHADER_RAYS, IN_SHADERS & ~IN_ONE_LOBE, 0, 0)                           \
  /* Subsurface scattering by Burley's profile. */                                                 \
  X(BURLEY, 27, FEATURE_SUBSURFACE, IN_MEGA | IN_SUBSURFACE, 0, 0)                                 \
  /* An object whose shading is pulled back from the terminator. */                                \
  X(SHADING_OFFSET, 28, 0, IN_SURFACES, IS_COSTLY_SPARE, 0)                                        \
  /* Only implied: a path in the split kernel's pool has the group PATH_HISTORY. */                \
  X(HISTORY, 29, 0, IN_ALL & ~(IN_TRACE | IN_TRANSPARENT), IS_COMMON,                              \
    FEATURE_LIGHT_TREE | FEATURE_SURFACE_NODES | FEATURE_PATH_STATE)                               \
  /* Only implied: a shader that only split_rare can run. */                                       \
  X(RARE_SHADERS, 30, 0, IN_QUEUE, 0,                                                              \
    FEATURE_RARE_PATTERNS | FEATURE_RARE_CLOSURES | FEATURE_OCCLUSION | FEATURE_SUBSURFACE |       \
    FEATURE_HAIR | FEATURE_PROBES | FEATURE_CAUSTICS | FEATURE_MANY_LOBES)                         \
  /* Instances that share the light tree or the CDF of their mesh. */                              \
  X(INSTANCED_LIGHTS, 31, FEATURE_INSTANCES | FEATURE_MESH_LIGHTS, IN_LIGHTING, 0, 0)              \
  /* Point clouds. */                                                                              \
  X(POINTS, 32, FEATURE_RARE_GEOMETRY, IN_ALL, 0, 0)                                               \
  /* Ribbons and round curves. */                                                                  \
  X(CURVES, 33, FEATURE_RARE_GEOMETRY, IN_ALL, 0, 0)                                               \
  /* Vertices that move while the shutter is open. */                                              \
  X(DEFORMATION, 34, FEATURE_RARE_GEOMETRY | FEATURE_MOTION, IN_ALL, 0, 0)                         \
  /* Only implied: geometry other than triangles that keep their shape. */                         \
  X(RARE_GEOMETRY, 35, FEATURE_INSTANCES, IN_ALL, 0,                                               \
    FEATURE_POINTS | FEATURE_CURVES | FEATURE_DEFORMATION)                                         \
  /* The Hair BSDF and Principled Hair. */                                                         \
  X(HAIR, 36, FEATURE_RARE_SHADERS, IN_SURFACES & ~IN_ONE_LOBE, 0, 0)                              \
  /* Attributes of objects and of single instances. */                                             \
  X(OBJECT_ATTRIBUTES, 37, 0, IN_SHADERS, IS_COMMON, 0)                                            \
  /* Volumes that read grids of voxels. */                                                         \
  X(GRIDS, 38, FEATURE_TRACKING, IN_MEGA | IN_VOLUME | IN_TRANSPARENT, 0, 0)                       \
  /* Light linking, shadow linking and light groups. */                                            \
  X(LINKS, 39, FEATURE_VISIBILITY, IN_ALL, 0, 0)                                                   \
  /* Fast GI, and the ambient occlusion pass. */                                                   \
  X(AMBIENT, 40, FEATURE_PATH_STATE | FEATURE_LIGHT_PASSES, IN_ALL, 0, 0)                          \
  /* The Bevel and Raycast nodes. */                                                               \
  X(PROBES, 41, FEATURE_SHADER_RAYS, IN_SHADERS & ~IN_ONE_LOBE, 0, 0)                              \
  /* Thin walls, dispersion and ray portals. */                                                    \
  X(SPECIAL_TRANSMISSION, 42,                                                                      \
    FEATURE_RARE_CLOSURES | FEATURE_LAYERS | FEATURE_MANY_LOBES | FEATURE_PATH_STATE,              \
    IN_SHADERS & ~IN_ONE_LOBE, 0, 0)                                                               \
  /* The passes of motion, volumes and time, and denoising data beyond the usual guides. */        \
  X(RARE_PASSES, 43, FEATURE_PATH_STATE | FEATURE_LIGHT_PASSES, IN_ALL, 0, 0)                      \
  /* Pixels that show places on a surface. */                                                      \
  X(BAKE, 44, FEATURE_PATH_STATE, IN_ALL, 0, 0)                                                    \
  /* Shadow rays that refract. In a scene with these, split_rare shades all surfaces. */           \
  X(CAUSTICS, 45, FEATURE_LINKS | FEATURE_RARE_SHADERS,                                            \
    IN_ALL & ~(IN_ONE_LOBE | IN_TRACE | IN_TRANSPARENT), 0, 0)                                     \
  /* Gaussian splats. */                                                                           \
  X(SPLATS, 46, FEATURE_POINTS, IN_ALL, 0, 0)                                                      \
  /* The other passes: of light and colour, AOVs, mattes, and a shadow catcher's. */               \
  X(LIGHT_PASSES, 47, FEATURE_PASSES, IN_ALL, 0, 0)                                                \
  /* Only implied: a shader that split_shade cannot run, and split_rich can. */                    \
  X(RICH_SHADERS, 48, 0, IN_QUEUE, 0,                                                              \
    FEATURE_MATH_NODES | FEATURE_PATTERNS | FEATURE_SURFACE_NODES | FEATURE_IMAGE_MODES |          \
    FEATURE_LAYERS)                                                                                \
  /* Only implied: paths keep track of the width of their pixel's beam. */                         \
  X(BEAMS, 49, FEATURE_HISTORY, IN_LIGHTING | IN_SUBSURFACE, 0, FEATURE_SURFACE_NODES)             \
  /* Volumes that are not the same throughout. */                                                  \
  X(TRACKING, 50, FEATURE_VOLUMES, IN_MEGA | IN_VOLUME | IN_TRANSPARENT, 0, 0)                     \
  /* Textures of which each part is stored at a mip level of its own. */                           \
  X(TEXTURE_TILES, 51, 0, IN_SHADERS, 0, 0)
// clang-format on

namespace tandem::kernel {

// A set of FEATURE_* bits.
using Features = std::uint64_t;

#define DECLARE_FEATURE(name, bit, ...)                                                            \
  inline constexpr Features FEATURE_##name = Features{1} << (bit);
KERNEL_FEATURE_LIST(DECLARE_FEATURE)
#undef DECLARE_FEATURE

// The OpenCL programs, of kernel/host/program_table.h.
enum : unsigned {
  IN_MEGA = 1 << 0,
  IN_QUEUE = 1 << 1,
  IN_TRACE = 1 << 2,
  IN_SHADE = 1 << 3,
  IN_RARE = 1 << 4,
  IN_SUBSURFACE = 1 << 5,
  IN_VOLUME = 1 << 6,
  IN_TRANSPARENT = 1 << 7,
  IN_RICH = 1 << 8,
  IN_ONE_LOBE = IN_SHADE | IN_RICH,              // Those that keep a surface's lobes in registers.
  IN_SURFACES = IN_MEGA | IN_ONE_LOBE | IN_RARE, // Those that have BSDFs,
  IN_LIGHTING = IN_SURFACES | IN_VOLUME,         // that sample lights,
  IN_SHADERS = IN_LIGHTING | IN_TRANSPARENT,     // and that have the interpreter.
  IN_WARPS = IN_TRACE | IN_VOLUME | IN_TRANSPARENT, // Those that can refill idle lanes.
  IN_ALL = IN_SHADERS | IN_QUEUE | IN_TRACE | IN_SUBSURFACE,
};

enum : unsigned {
  // A scene with plain materials and a pinhole camera may have it.
  IS_PLAIN = 1 << 0,
  // Most scenes keep to these, so the CPU has a build with no others, and a GPU general programs.
  IS_COMMON = 1 << 1,
  // Moving, hiding or changing a value can call for it, so a live session's programs have it.
  IS_SPARE = 1 << 2,
  // Likewise, but these make programs slower even unused, so those with them are only kept ready.
  IS_COSTLY_SPARE = 1 << 3,
};

struct FeatureRow {
  std::string_view name;
  Features feature;
  Features implied;
  unsigned programs;
  unsigned traits;
  Features test_needs;
};

#define MAKE_ROW(name, bit, ...) FeatureRow{#name, FEATURE_##name, __VA_ARGS__},
inline constexpr std::array feature_table = {KERNEL_FEATURE_LIST(MAKE_ROW)};
#undef MAKE_ROW

// Adds those that the given ones are built on.
constexpr Features with_implied_features(Features features) {
  for (Features before = 0; before != features;) {
    before = features;
    for (const FeatureRow &row : feature_table) {
      features |= (features & row.feature) != 0 ? row.implied : 0;
    }
  }
  return features;
}

// Adds those without which the self-test's scene cannot have the given ones.
constexpr Features with_test_needs(Features features) {
  for (Features before = 0; before != features;) {
    before = features;
    for (const FeatureRow &row : feature_table) {
      features = with_implied_features(features);
      if ((features & row.feature) != 0 && (features & row.test_needs) == 0) {
        features |= row.test_needs & ~(row.test_needs - 1);
      }
    }
  }
  return features;
}

// Those that have any of `bits` in a column of the table.
constexpr Features features_with(unsigned FeatureRow::*column, unsigned bits) {
  Features features = 0;
  for (const FeatureRow &row : feature_table) {
    features |= (row.*column & bits) != 0 ? row.feature : 0;
  }
  return features;
}

inline constexpr Features FEATURE_ALL = features_with(&FeatureRow::programs, IN_ALL);
inline constexpr Features FEATURES_PLAIN = features_with(&FeatureRow::traits, IS_PLAIN);
inline constexpr Features FEATURES_COMMON =
    with_implied_features(features_with(&FeatureRow::traits, IS_COMMON));
inline constexpr Features FEATURES_SPARE =
    with_implied_features(features_with(&FeatureRow::traits, IS_SPARE));
inline constexpr Features FEATURES_COSTLY_SPARE =
    with_implied_features(features_with(&FeatureRow::traits, IS_COSTLY_SPARE));

static_assert(FEATURE_ALL == ~Features{0} >> (64 - feature_table.size()),
              "each feature has a bit of its own, and none is skipped");

} // namespace tandem::kernel
