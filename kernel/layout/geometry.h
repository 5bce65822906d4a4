// The flat arrays that describe surfaces.
#pragma once

#include "kernel/layout/motion.h"

KERNEL_BEGIN

// In world space if its mesh is merged into the static tree, else in object space.
typedef struct ALIGNED_16 {
  PackedFloat3 position;
  uint normal; // See encode_direction(). Of a point or a curve, the bits of its radius.
} KernelVertex;
ASSERT_SIZE(KernelVertex, 16);

typedef struct ALIGNED_16 {
  uint a, b, c;
  uint part;
} KernelTriangle;
ASSERT_SIZE(KernelTriangle, 16);

// The part of a curve between two of its vertices. A curve's first and last vertex are stored
// twice.
typedef struct {
  uint vertex; // The first of its four control points.
  uint curve;  // Counted within its geometry.
} KernelSegment;
ASSERT_SIZE(KernelSegment, 8);

enum {
  GEOMETRY_TRIANGLES,
  GEOMETRY_POINTS,
  GEOMETRY_RIBBONS, // From here on, curves.
  GEOMETRY_ROUND_CURVES,
  GEOMETRY_LINEAR_CURVES,
};

// What one bottom-level BVH holds. Only triangles that keep their shape are ever merged, and rays
// need no such record for them.
typedef struct ALIGNED_16 {
  uint kind;
  uint first;      // Its first triangle, vertex or segment.
  uint count;      // Of those.
  uint part;       // Of points and curves, which have just one.
  uint piece_bits; // A ray tests a segment as 2^piece_bits straight pieces.
  // Its vertices are those at mid-shutter. If it deforms, `steps` + 1 copies of them follow, for
  // even times, between which each number changes linearly.
  uint vertex_count;
  uint steps;
  uint first_splat; // Zero unless its points are splats, whose rows then follow the vertices.
} KernelGeometry;
ASSERT_SIZE(KernelGeometry, 32);

// A splat's shape takes the room of so many vertices: see splat_of().
#define SPLAT_ROWS 3
#define MAX_SPLAT_HARMONICS 16

enum {
  PART_SMOOTH = 1 << 0,
  // Merged under a mirroring transform, so the winding gives the inward normal.
  PART_MIRRORED = 1 << 1,
  PART_TRANSPARENT_SHADOW = 1 << 2,
};

// The triangles of one mesh that share a shader and a kind of normal.
typedef struct ALIGNED_16 {
  uint shader;
  uint flags;
  uint object;        // NO_INDEX if the mesh is instanced: the hit then names the object.
  uint first_binding; // The shader's attribute slot i is attribute_bindings[first_binding + i].
} KernelPart;
ASSERT_SIZE(KernelPart, 16);

enum {
  ATTRIBUTE_MISSING,
  ATTRIBUTE_PER_VERTEX,
  ATTRIBUTE_PER_CORNER,
  ATTRIBUTE_PER_TRIANGLE,
  ATTRIBUTE_CONSTANT, // The only kind that lamps have.
  ATTRIBUTE_PER_CURVE,
  ATTRIBUTE_PER_OBJECT, // It is object_values[offset + object * width].
  ATTRIBUTE_GRID,       // Of a volume. Its first channel is at grid_words[offset].
  ATTRIBUTE_HARMONICS,  // Per vertex, of splats: see splat_color().
};

// Element i starts at attribute_values[offset + i * width], modulo 2^32, where i counts the
// vertices, corners or triangles of the whole scene. For curves, see curve_elements().
typedef struct ALIGNED_16 {
  uint domain;
  uint width;
  uint offset;
  uint lookup; // GRID_* bits. Of harmonics, whether the colour is read as one number.
} KernelAttributeBinding;
ASSERT_SIZE(KernelAttributeBinding, 16);

enum {
  OBJECT_HOLDOUT = 1 << 0,
  OBJECT_CATCHES_SHADOWS = 1 << 1,
  // Another emitter lies exactly on it. A bounce ray would find only one of the two, so light
  // samples alone gather their light.
  OBJECT_TWIN_EMITTER = 1 << 2,
  OBJECT_DEFORMS = 1 << 3, // Its geometry has steps.
  OBJECT_FLAG_BITS = 4,    // The bits above these are its index in object_links.
};

#define LINK_SETS 64

enum { CAUSTIC_LIGHT = 1 << 0, CAUSTIC_CASTER = 1 << 1, CAUSTIC_RECEIVER = 1 << 2 };

// Which emitters light an object and which it shadows, and the reverse if it emits.
typedef struct ALIGNED_16 {
  uint receiver_set, blocker_set;
  // A bit for each set.
  uint unlit_sets[LINK_SETS / 32];
  uint unblocking_sets[LINK_SETS / 32];
  uint light_group;       // Among the film's AOVs, or NO_INDEX.
  float ambient_distance; // Zero for the integrator's.
  uint caustic_roles;     // CAUSTIC_* bits; none unless the scene has all three.
  uint unused[3];
} KernelLinks;
ASSERT_SIZE(KernelLinks, 48);

// A placed mesh or lamp. An object with an array of instances has one for each.
typedef struct {
  Transform to_world;
  Transform to_object;
  uint tree; // NO_INDEX unless this is an instance.
  // Shadow rays are lifted to the smooth surface when the light is lower than this cosine.
  float terminator_cosine;
  uint hidden_from; // RAY_* bits.
  uint flags;
  float4 color;
  float index;
  float random;
  uint first_volume; // Into volumes, where the object has one for each of its volume shaders.
  float terminator_shading_offset;
  KernelMotion motion;    // Only an instance has any.
  uint name_id, asset_id; // For mattes.
} KernelObject;
ASSERT_SIZE(KernelObject, 160);

KERNEL_END
