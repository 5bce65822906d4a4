#include "scene/compile/daylight/world_planner.h"

#include "util/checksum.h"

#include <fmt/format.h>

#include <utility>

namespace tandem::scene {
namespace {

bool are_equal(const WorldConditions &a, const WorldConditions &b) {
  return util::view_bytes(a.portals) == util::view_bytes(b.portals) &&
         a.sun_powers == b.sun_powers && a.has_other_lights == b.has_other_lights &&
         a.may_survey == b.may_survey && a.follows_cycles == b.follows_cycles;
}

bool are_equal(const std::optional<DaylightPlan> &a, const std::optional<DaylightPlan> &b) {
  if (!a || !b) {
    return !a && !b;
  }
  return a->powers == b->powers && a->world.sun_shares == b->world.sun_shares &&
         a->world.portal_share == b->world.portal_share &&
         a->world.patch_factors == b->world.patch_factors &&
         util::view_bytes(a->world.portals) == util::view_bytes(b->world.portals);
}

} // namespace

void WorldPlanner::forget_world() {
  is_new_world_ = true;
  picture_.reset();
  usual_map_.reset();
  conditions_.reset();
}

void WorldPlanner::forget_survey() {
  if (conditions_ && conditions_->may_survey) {
    conditions_.reset();
  }
}

bool WorldPlanner::update(const EvaluatedScene &scene, const ShaderFacts &shader,
                          WorldConditions conditions, const kernel::FlatScene &flat,
                          util::Log &log) {
  conditions.may_survey = conditions.may_survey && make_tracer_;
  if (conditions_ && are_equal(*conditions_, conditions)) {
    return false;
  }
  std::optional<DaylightPlan> plan = make_plan(scene, shader, conditions, flat, log);
  const bool has_changed = std::exchange(is_new_world_, false) || !are_equal(plan, plan_);
  plan_ = std::move(plan);
  conditions_ = std::move(conditions);
  return has_changed;
}

// A world of one colour is best left to bounce rays, unless it is seen through openings. It may
// then take samples from suns, but not from other lights, of which the survey knows nothing.
std::optional<DaylightPlan> WorldPlanner::make_plan(const EvaluatedScene &scene,
                                                    const ShaderFacts &shader,
                                                    const WorldConditions &given,
                                                    const kernel::FlatScene &flat, util::Log &log) {
  const bool has_suns = !given.sun_powers.empty();
  const bool varies = flat.shaders[world_shader].emission_program != NO_INDEX;
  const bool shines = varies || !is_zero(unpack3(flat.shaders[world_shader].constant_emission));
  const bool is_wanted = !given.portals.empty() || (varies && scene.world.importance_sampled);
  const bool may_pay = !varies && (has_suns || !given.has_other_lights);
  if (!shines || !(is_wanted || (may_pay && given.may_survey))) {
    return std::nullopt;
  }
  if (!picture_) {
    const auto step = log.time("map the world");
    picture_ = picture_of_world(scene, shader, flat);
  }
  const WorldPicture &picture = *picture_;
  DaylightPlan plan;
  plan.world = given.follows_cycles ? cycles_plan(picture, given.portals)
                                    : usual_plan(picture, given.portals, !varies);
  plan.powers = given.sun_powers;
  plan.powers.push_back(picture.irradiance());
  if (given.may_survey && picture.integral > 0) {
    const auto step = log.time("survey daylight");
    if (!usual_map_) {
      usual_map_.emplace(picture);
    }
    plan = plan_daylight(Survey(flat, make_tracer_), picture, *usual_map_, plan, flat);
    log.debug(fmt::format("sampling the world through {} portals gives {:.2g} times less noise",
                          plan.world.portals.size(), plan.gain));
  }
  // A scene's first shadow rays cost more than those of one more light.
  if (!is_wanted && !(plan.gain > (has_suns ? 1.5 : 2.0))) {
    return std::nullopt;
  }
  return plan;
}

} // namespace tandem::scene
