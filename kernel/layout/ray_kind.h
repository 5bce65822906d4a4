// What a ray is for, and how it came about.
#pragma once

#include "kernel/compat.h"

KERNEL_BEGIN

enum {
  RAY_CAMERA = 1 << 0,
  RAY_DIFFUSE = 1 << 1,
  RAY_GLOSSY = 1 << 2,
  RAY_TRANSMISSION = 1 << 3,
  RAY_VOLUME_SCATTER = 1 << 4,
  RAY_SHADOW = 1 << 5,
  RAY_RAYCAST = 1 << 11, // Of the Raycast node.
  // Things can be hidden from the kinds above, but not from these.
  RAY_REFLECTION = 1 << 6,
  RAY_SINGULAR = 1 << 7,
  RAY_AFTER_DIFFUSE = 1 << 8,   // This bounce or an earlier one was diffuse.
  RAY_LOCAL = 1 << 9,           // It sees one object only.
  RAY_BARE = 1 << 10,           // It sees only shadow catchers: all else is hidden from it.
  RAY_DISPERSED = 1 << 12,      // Its path has taken on the colour of one wavelength.
  RAY_TO_LINKED_LAMP = 1 << 13, // See linked_lamp_ray().
  RAY_ONE_PORTAL = 1 << 14,     // The bits from here on count the ray portals that it has passed.
  RAY_AIMED = RAY_CAMERA | RAY_LOCAL, // Both together: see bvh/aimed.h.
  RAY_KIND_BITS = 21,
  RAY_PORTALS = (1 << RAY_KIND_BITS) - RAY_ONE_PORTAL,
};

KERNEL_END
