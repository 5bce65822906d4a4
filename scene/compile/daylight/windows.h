// Finds the openings through which a room sees the world, so that they can serve as portals.
#pragma once

#include "scene/compile/daylight/survey.h"

namespace tandem::scene {

// A bounce ray that reached the world.
struct Escape {
  kernel::float3 origin;
  kernel::float3 direction;
  float pdf;
  float noise; // What it adds to the picture's variance.
};

// Records of area lamps, in the planes of walls. The best comes first.
std::vector<kernel::KernelLamp> find_windows(const std::vector<SurveyPoint> &points,
                                             std::vector<Escape> escapes);

} // namespace tandem::scene
