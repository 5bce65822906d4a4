// Decides whether and how the world is importance sampled, and keeps what that took: the picture of
// the world until the world changes, and the plan until what it was made for does.
#pragma once

#include "scene/compile/daylight/daylight.h"

#include <optional>

namespace tandem::scene {

// What a plan is made for. It stays right when the camera or the objects move, though it may then
// give more noise.
struct WorldConditions {
  std::vector<kernel::KernelLamp> portals;
  std::vector<double> sun_powers;
  bool has_other_lights = false; // Than suns.
  bool may_survey = false;
  bool follows_cycles = false; // See picture_depends_on_light_sampling() and ClampWatch.
};

class WorldPlanner {
public:
  explicit WorldPlanner(TracerMaker make_tracer) : make_tracer_(std::move(make_tracer)) {}

  // When the world, its shader or its textures have changed.
  void forget_world();
  // When what a survey sees has.
  void forget_survey();

  // `flat.lamps` must start with the suns. Returns whether the plan or the picture has changed.
  bool update(const EvaluatedScene &scene, const ShaderFacts &shader, WorldConditions conditions,
              const kernel::FlatScene &flat, util::Log &log);

  // Nothing if the world is left to bounce rays.
  [[nodiscard]] const std::optional<DaylightPlan> &plan() const { return plan_; }
  // If there is a plan.
  [[nodiscard]] const WorldPicture &picture() const { return picture_.value(); }

private:
  std::optional<DaylightPlan> make_plan(const EvaluatedScene &scene, const ShaderFacts &shader,
                                        const WorldConditions &given, const kernel::FlatScene &flat,
                                        util::Log &log);

  TracerMaker make_tracer_;
  bool is_new_world_ = true;
  std::optional<WorldPicture> picture_;
  std::optional<UsualMap> usual_map_;
  std::optional<WorldConditions> conditions_;
  std::optional<DaylightPlan> plan_;
};

} // namespace tandem::scene
