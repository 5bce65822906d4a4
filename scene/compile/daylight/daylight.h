// Shares the samples of distant lights out by what a survey finds that each gives the picture,
// so as to minimise the variance under MIS (after Karlik et al. 2019, "MIS Compensation").
#pragma once

#include "scene/compile/daylight/survey.h"
#include "scene/compile/daylight/world_light.h"

#include <array>

namespace tandem::scene {

struct DaylightPlan {
  WorldPlan world;
  std::vector<double> powers; // By which to pick each sun lamp, and then the world.
  // How many times less noise there is than if only bounce rays found the world.
  double gain = 1;
};

// The importance map by radiance alone, from which a survey starts.
struct UsualMap {
  explicit UsualMap(const WorldPicture &picture);

  kernel::FlatScene flat;                         // Has the map, and nothing else.
  std::array<double, patch_count> patch_shares{}; // Of its samples.
};

// Improves on `usual`, and adds portals if it has none and they pay.
DaylightPlan plan_daylight(const Survey &survey, const WorldPicture &picture, const UsualMap &map,
                           const DaylightPlan &usual, const kernel::FlatScene &flat);

} // namespace tandem::scene
