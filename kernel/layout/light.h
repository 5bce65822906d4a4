// The flat arrays that describe lights.
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

enum { LAMP_POINT, LAMP_SPOT, LAMP_AREA, LAMP_SUN, LAMP_WORLD };

enum {
  LAMP_VISIBLE = 1 << 0, // Bounce rays can hit it.
  LAMP_CASTS_SHADOW = 1 << 1,
  LAMP_SPHERE = 1 << 2,        // Point and spot: a sphere, not a disc that faces the receiver.
  LAMP_ELLIPSE = 1 << 3,       // Area.
  LAMP_SPREAD = 1 << 4,        // Area: narrower than a hemisphere.
  LAMP_FADES_SQUARED = 1 << 5, // Spot.
  LAMP_PLAIN_WORLD = 1 << 6,   // One that Cycles would leave to bounce rays.
};

// Suns come first in the array, and the world last.
typedef struct ALIGNED_16 {
  // Radiance; for a point or spot with no radius, intensity; for a sun with no angle, irradiance.
  PackedFloat3 emission;
  uint type;
  PackedFloat3 position;
  float radius;
  PackedFloat3 direction; // The way it shines.
  float probability;      // Of being picked by light sampling; one if the tree decides.
  PackedFloat3 axis_u;    // Area: unit axes and half sizes.
  float half_u;
  PackedFloat3 axis_v;
  float half_v;
  // Spot: the cosine of half the cone. Area: the tangent of half the spread.
  // Sun: one minus the cosine of its angular radius.
  float cone;
  float cone_scale; // Spot: one over the width of the soft edge. Area: keeps the power.
  uint flags;
  uint max_bounces;
  uint shader; // NO_INDEX if `emission` already includes it.
  uint object;
  uint hidden_from;   // RAY_* bits.
  uint first_binding; // As in KernelPart.
} KernelLamp;
ASSERT_SIZE(KernelLamp, 112);

// A tree over the lamps that rays can hit, in depth-first order.
typedef struct ALIGNED_16 {
  PackedFloat3 low;
  uint lamp; // NO_INDEX in an inner node.
  PackedFloat3 high;
  uint after_subtree;
} KernelLampNode;
ASSERT_SIZE(KernelLampNode, 32);

// One triangle, or from KernelLights::first_instance on, a whole instance.
typedef struct {
  uint triangle; // For a whole instance, where its mesh's record starts in light_words.
  uint object;   // NO_INDEX for merged geometry.
} KernelMeshLight;
ASSERT_SIZE(KernelMeshLight, 8);

// The words of the record of a mesh whose instances share its lights.
enum {
  // The top level of its light tree, or without trees, its CDF in `distributions`. Either picks a
  // triangle by its number within the mesh.
  SHARED_MESH_START,
  SHARED_MESH_FIRST_TRIANGLE,
  SHARED_MESH_TRIANGLE_COUNT,
  SHARED_MESH_LIGHT_COUNT, // How many of the triangles emit.
  SHARED_MESH_LEAVES,      // With a tree: each triangle's leaf, or NO_INDEX.
};

// A CDF over n outcomes is n + 1 of these.
typedef struct __attribute__((aligned(8))) {
  float below; // The probability of all earlier outcomes.
  uint guide;  // In entry i, the outcome that the number i / n selects.
} KernelDistributionEntry;
ASSERT_SIZE(KernelDistributionEntry, 8);

// Siblings lie side by side, and the first few nodes are the top level. An unused one is all zero.
#define LIGHT_TREE_WIDTH 4
#define LIGHT_NODE_LEAF 0x80000000U

enum {
  LIGHT_NODE_TWO_SIDED = 1 << 0, // The cone has a twin that points the other way.
  LIGHT_NODE_BEAM = 1 << 1,      // Light stops at the cone, and does not fade as a cosine from it.
  LIGHT_NODE_DISTANT = 1 << 2,   // The sphere is seen from the origin, and bounds directions.
  LIGHT_NODE_SINGLE_LAMP = 1 << 3, // A point or a spot, which gives as much all over its cone.
  LIGHT_NODE_FLAGS = 15,
};

// A sphere around some lights, and a cone around the ways they face.
typedef struct ALIGNED_16 {
  PackedFloat3 center;
  float radius;
  float intensity; // If distant, irradiance.
  uint axis;       // See encode_direction().
  uint cone;       // The cosine of half its angle, as a float with flags in the lowest bits.
  uint link;       // The first child, or LIGHT_NODE_LEAF plus a light.
} KernelLightNode;
ASSERT_SIZE(KernelLightNode, 32);

// The distribution of lights starts the `distributions` array: lamps, then mesh lights.
typedef struct ALIGNED_16 {
  uint count;
  uint lamp_count;
  uint sun_count;
  uint lamp_node_count;
  uint world_shader;
  float world_probability; // Zero if the world is not sampled.
  // The world's map is a distribution over rows, then one over the columns of each row.
  uint world_map;
  uint world_map_width;
  uint world_map_height;
  uint world_guide_count; // Of the records in `lamps` after the last lamp: see light/world.h.
  float portal_share;     // Of the world's samples that no sun takes, where a portal is in view.
  // With a tree, light_words starts with each light's leaf or NO_INDEX, and then with one over each
  // one's area (one for a lamp or a whole instance). These tables follow.
  uint tree_parents;     // For each set of siblings, the node above or NO_INDEX. Zero: no tree.
  uint tree_triangles;   // For each 32 triangles, a mask of the lights, and how many came before.
  uint tree_instances;   // For merged geometry, then each object: from that count to the light.
  uint tree_is_cautious; // See light_node_shares().
  uint first_object;     // Each of the scene's lights has one, after those of the meshes.
  uint first_instance;   // The lights from here on are whole instances: see light/instanced.h.
  uint instance_table;   // In light_words: the light that each object is, or NO_INDEX.
  uint instance_table_size;
  uint unused;
} KernelLights;
ASSERT_SIZE(KernelLights, 80);

KERNEL_END
