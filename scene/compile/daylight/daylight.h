// Shares the samples of distant lights out by what a survey finds that each gives the picture.
#pragma once

#include "scene/compile/daylight/survey.h"
#include "scene/compile/daylight/world_light.h"

namespace tandem::scene {

struct DaylightPlan {
  WorldPlan world;
  std::vector<double> powers; // By which to pick each sun lamp, and then the world.
  // How many times less noise there is than if only bounce rays found the world.
  double gain = 1;
};

// Improves on `usual`, and adds portals if it has none and they pay.
DaylightPlan plan_daylight(const Survey &survey, const WorldPicture &picture,
                           const DaylightPlan &usual, const kernel::FlatScene &flat);

} // namespace tandem::scene
