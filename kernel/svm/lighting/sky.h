// The sky texture: a table of the light that the air scatters, and the sun's disc.
#pragma once

#include "kernel/svm/operand.h"

KERNEL_BEGIN

// The table holds a colour for each direction. Rows go by the square root of the elevation, which
// crowds them near the horizon; columns by that of the turn away from the sun, from none to half.
#define SKY_ROWS 256
#define SKY_COLUMNS 64

typedef struct {
  uint table;
  PackedFloat3 sun_direction;
  float sun_elevation;
  float sun_radius; // An angle; zero for no disc.
  float horizon;    // The elevation below which the earth hides the disc.
  PackedFloat3 sun_bottom;
  PackedFloat3 sun_top;
  SvmVector vector;
  SvmVector color;
} SvmSky;

KERNEL_FN float3 sky_table_color(const SceneView *scene, uint table, float elevation, float turn) {
  const float height = copysign(sqrt(fabs(elevation) * (2.0f * INVERSE_PI)), elevation);
  const float y = clamp((height + 1.0f) * (0.5f * SKY_ROWS) - 0.5f, 0.0f, SKY_ROWS - 1.001f);
  const float x = saturate(sqrt(turn * INVERSE_PI)) * (SKY_COLUMNS - 1.001f);
  float3 sum = splat3(0.0f);
  for (uint corner = 0; corner < 4; corner++) {
    const uint column = (uint)x + corner % 2;
    const uint row = (uint)y + corner / 2;
    GLOBAL const float *color = ADDRESS(scene, tables, table + 3 * (row * SKY_COLUMNS + column));
    sum += make_float3(color[0], color[1], color[2]) *
           ((1.0f - fabs(x - (float)column)) * (1.0f - fabs(y - (float)row)));
  }
  return sum;
}

// As in Cycles, the vector is taken to be of unit length.
KERNEL_FN void svm_sky(Svm svm, GLOBAL const SvmSky *node) {
  const float3 vector = svm_vector(svm, node->vector);
  const float3 direction = all_finite(vector) ? vector : splat3(0.0f);
  const float3 sun = unpack3(node->sun_direction);
  const float elevation = asin(clamp(direction.z, -1.0f, 1.0f));
  const float turn = atan2(fabs(direction.x * sun.y - direction.y * sun.x),
                           direction.x * sun.x + direction.y * sun.y);
  float3 color = sky_table_color(svm.scene, node->table, elevation, turn);
  const float from_sun = 2.0f * atan2(length(direction - sun), length(direction + sun));
  if (from_sun < node->sun_radius && elevation > node->horizon) {
    const float up = 0.5f + 0.5f * (elevation - node->sun_elevation) / node->sun_radius;
    // Linear limb darkening, with a coefficient of 0.6.
    const float limb = 0.4f + 0.6f * safe_sqrt(1.0f - square(from_sun / node->sun_radius));
    color += (unpack3(node->sun_bottom) * (1.0f - up) + unpack3(node->sun_top) * up) * limb;
  }
  svm_set_vector(svm, node->color, non_negative(color));
}

KERNEL_END
