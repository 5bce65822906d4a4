// The flat arrays that describe lights.
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

enum { LAMP_POINT, LAMP_SPOT, LAMP_AREA, LAMP_SUN, LAMP_WORLD };

enum {
  LAMP_VISIBLE = 1 << 0, // Bounce rays can hit it.
  LAMP_CASTS_SHADOW = 1 << 1,
  LAMP_SPHERE = 1 << 2,  // Point and spot: a sphere, not a disc that faces the receiver.
  LAMP_ELLIPSE = 1 << 3, // Area.
  LAMP_SPREAD = 1 << 4,  // Area: narrower than a hemisphere.
};

// Suns come first in the array.
typedef struct ALIGNED_16 {
  // Radiance; for a point or spot with no radius, intensity; for a sun with no angle, irradiance.
  PackedFloat3 emission;
  uint type;
  PackedFloat3 position;
  float radius;
  PackedFloat3 direction; // The way it shines.
  float probability;      // Of being picked by light sampling.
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
  uint hidden_from; // RAY_* bits.
  uint unused;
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

typedef struct {
  uint triangle;
  uint object; // NO_INDEX for merged geometry.
} KernelMeshLight;
ASSERT_SIZE(KernelMeshLight, 8);

// A distribution over n outcomes is n + 1 of these.
typedef struct __attribute__((aligned(8))) {
  float below; // The probability of all earlier outcomes.
  uint guide;  // In entry i, the outcome that the number i / n selects.
} KernelDistributionEntry;
ASSERT_SIZE(KernelDistributionEntry, 8);

typedef struct ALIGNED_16 {
  uint unused[4];
} KernelLightNode;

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
  uint unused[3];
} KernelLights;
ASSERT_SIZE(KernelLights, 48);

KERNEL_END
