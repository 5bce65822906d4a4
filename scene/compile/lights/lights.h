// Lists the lights, and decides how each is picked.
#pragma once

#include "scene/compile/daylight/daylight.h"

namespace tandem::scene {

struct SampledWorld {
  WorldPicture picture;
  DaylightPlan plan;
};

// The plan for the world, and what it was made for. It stays right when the camera or the objects
// move, though it may then give more noise.
struct KeptWorld {
  std::vector<kernel::KernelLamp> portals;
  std::vector<double> sun_powers;
  bool may_survey = false;
  bool follows_cycles = false; // See picture_depends_on_light_sampling() and ClampWatch.
  std::optional<SampledWorld> world;
};

// After the geometry. `kept` must be empty if the world or its shader has changed.
void compile_lights(const Scene &scene, const std::vector<ShaderFacts> &shaders,
                    const TracerMaker &make_tracer, bool clamp_shows,
                    std::optional<KeptWorld> &kept, kernel::FlatScene &flat, util::Log &log);

} // namespace tandem::scene
