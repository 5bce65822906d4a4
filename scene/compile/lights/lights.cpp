#include "scene/compile/lights/lights.h"

#include "scene/compile/lights/lamps.h"
#include "scene/compile/lights/light_brightness.h"
#include "scene/compile/lights/light_picking.h"
#include "scene/compile/lights/mis_consistency.h"
#include "scene/compile/lights/pre_pass.h"
#include "scene/compile/lights/twin_emitters.h"
#include "scene/compile/shaders/shader_programs.h"
#include "util/checksum.h"

#include <algorithm>
#include <utility>

namespace tandem::scene {
namespace {

using kernel::uint;

// The survey knows nothing of light in volumes, or of a world that only some rays see.
bool suits_survey(const EvaluatedScene &scene, const kernel::FlatScene &flat) {
  return scene.integrator.strategy == LightStrategy::MultipleImportance &&
         (flat.constants.features & kernel::FEATURE_VOLUMES) == 0 &&
         (scene.world.hidden_from & ~Index{kernel::RAY_CAMERA}) == 0;
}

Features features_of_lamps(std::span<const kernel::KernelLamp> lamps) {
  Features features = 0;
  for (const kernel::KernelLamp &lamp : lamps) {
    features |= lamp.type != kernel::LAMP_SUN ? kernel::FEATURE_LAMPS : 0;
    features |= lamp.shader != NO_INDEX ? kernel::FEATURE_SHADED_LIGHTS : 0;
  }
  return features;
}

Features features_of_picks(const ShaderValues &emissive, const kernel::FlatScene &flat) {
  const kernel::KernelLights &lights = flat.constants.lights;
  Features features = 0;
  for (const auto &[shader, density] : emissive) {
    features |= kernel::FEATURE_MESH_LIGHTS;
    features |=
        flat.shaders[shader].emission_program != NO_INDEX ? kernel::FEATURE_SHADED_LIGHTS : 0;
  }
  features |= lights.instance_table_size > 0 ? kernel::FEATURE_INSTANCED_LIGHTS : 0;
  features |= lights.tree_parents != 0 ? kernel::FEATURE_LIGHT_TREE : 0;
  features |= lights.tree_is_cautious != 0 ? kernel::FEATURE_CAUTIOUS_TREE : 0;
  features |= lights.world_guide_count > 0 ? kernel::FEATURE_PORTALS : 0;
  return features;
}

} // namespace

void LightCompiler::withdraw(kernel::FlatScene &flat) {
  if (const std::optional<Sizes> sizes = std::exchange(sizes_, std::nullopt)) {
    flat.objects.resize(sizes->objects);
    flat.attribute_bindings.resize(sizes->attribute_bindings);
    flat.attribute_values.resize(sizes->attribute_values);
  }
}

Features LightCompiler::features() const {
  return picked_features_ | (twins_.empty() ? 0 : kernel::FEATURE_VISIBILITY);
}

bool LightCompiler::update(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                           LightInputs inputs, kernel::FlatScene &flat, util::Log &log) {
  // If this throws, the next update starts afresh.
  const std::optional<LightInputs> before = std::exchange(inputs_, std::nullopt);
  const auto is_new = [&](Revision LightInputs::*input) {
    return !before || *before.*input != inputs.*input;
  };
  const bool follows_view = !is_live_ && is_new(&LightInputs::view);
  Update update = {scene,
                   shaders,
                   flat,
                   log,
                   kernel::with_implied_features(flat.constants.features),
                   is_new(&LightInputs::emitters),
                   is_new(&LightInputs::geometry)};
  flat.constants.lights = constants_;
  flat.constants.lights.world_shader = world_shader;
  if (update.has_new_geometry) {
    usage_ = gather_geometry_usage(scene, flat);
  }
  if (update.has_new_emitters || update.has_new_geometry || is_new(&LightInputs::world) ||
      is_new(&LightInputs::surroundings)) {
    is_inconsistent_ = picture_depends_on_light_sampling(scene, shaders, usage_, flat);
  }
  update.has_new_emitters =
      update.has_new_emitters || (follows_view && emitters_read_camera(scene));
  if (is_new(&LightInputs::world) ||
      (follows_view && may_read_camera(scene.shaders[world_shader]))) {
    world_.forget_world();
    map_factors_.clear();
    clamps_.forget();
  }
  const bool is_edited = before != inputs;
  if (is_edited && !is_live_) {
    LightInputs from_old_view = inputs;
    from_old_view.view = before ? before->view : 0;
    if (!views_share_survey_ || before != from_old_view) {
      world_.forget_survey();
    }
    clamps_.forget();
  }

  bool has_written = place(update, is_inconsistent_ || clamps_.clamp_shows());
  if (is_edited && clamps_.update(scene, flat)) {
    update.has_new_emitters = update.has_new_geometry = false;
    has_written = place(update, is_inconsistent_ || clamps_.clamp_shows()) || has_written;
  }
  // Even picks are exactly Cycles', but the cautious tree is only close to its own.
  if (clamps_.clamp_shows() && scene.integrator.use_light_tree) {
    log.info_once(
        {},
        "a clamp takes some of the light, so caustics may differ from Cycles' by about a fifth");
  }
  constants_ = flat.constants.lights;
  inputs_ = inputs;
  return has_written;
}

bool LightCompiler::place(const Update &update, bool follows_cycles) {
  const EvaluatedScene &scene = update.scene;
  kernel::FlatScene &flat = update.flat;
  flat.constants.features = update.other_features;
  bool must_pick =
      std::exchange(follows_cycles_, follows_cycles) != follows_cycles || update.has_new_emitters;
  const bool must_list = must_pick || update.has_new_geometry || !sizes_;
  const bool has_other_lamps = must_list && list_lamps(update);
  if (must_pick) {
    list_mesh_lights(update);
  }
  must_pick = must_pick || has_other_lamps;

  const uint suns = flat.constants.lights.sun_count;
  WorldConditions conditions = {.has_other_lights = lamps_.size() > suns ||
                                                    !mesh_lights_.singles.empty() ||
                                                    !mesh_lights_.shared.empty(),
                                .may_survey = !follows_cycles && suits_survey(scene, flat) &&
                                              (is_live_ || repays_survey(scene)),
                                .follows_cycles = follows_cycles};
  conditions.portals = portals_;
  conditions.sun_powers.assign(lamp_powers_.begin(), lamp_powers_.begin() + suns);
  must_pick =
      world_.update(scene, update.shaders[world_shader], std::move(conditions), flat, update.log) ||
      must_pick;
  if (must_pick) {
    pick(update);
  }
  for (const auto &[shader, density] : densities_) {
    flat.shaders[shader].light_density = static_cast<float>(density);
  }
  flat.constants.features = kernel::with_implied_features(update.other_features | features());
  return must_list || must_pick;
}

bool LightCompiler::list_lamps(const Update &update) {
  kernel::FlatScene &flat = update.flat;
  withdraw(flat);
  sizes_ = {flat.objects.size(), flat.attribute_bindings.size(), flat.attribute_values.size()};
  std::vector<kernel::KernelLamp> picked = std::exchange(flat.lamps, {});
  flat.lamp_nodes.clear();
  std::vector<double> powers = compile_lamps(update.scene, update.shaders, flat, update.log);
  flat.written.objects.note(sizes_->objects, flat.objects.size());
  flat.written.lamp_nodes.note_all();
  if (!update.has_new_emitters && util::view_bytes(flat.lamps) == util::view_bytes(lamps_)) {
    flat.lamps = std::move(picked);
    return false;
  }
  lamps_ = flat.lamps;
  flat.constants.features |= features_of_lamps(lamps_);
  scale_by_shaders(powers, flat);
  lamp_powers_ = std::move(powers);
  portals_ = compile_portals(update.scene, update.log);
  return true;
}

void LightCompiler::list_mesh_lights(const Update &update) {
  kernel::FlatScene &flat = update.flat;
  mesh_lights_ = find_mesh_lights(update.scene, update.shaders, usage_, follows_cycles_, flat);
  for (const uint object : twins_) {
    if (object < flat.objects.size()) {
      flat.objects[object].flags &= ~uint{kernel::OBJECT_TWIN_EMITTER};
      flat.written.objects.note(object, object + 1);
    }
  }
  twins_ = find_twin_emitters(mesh_lights_, flat);
  for (const uint object : twins_) {
    flat.objects[object].flags |= kernel::OBJECT_TWIN_EMITTER;
    flat.written.objects.note(object, object + 1);
  }
}

void LightCompiler::pick(const Update &update) {
  kernel::FlatScene &flat = update.flat;
  kernel::KernelLights &lights = flat.constants.lights;
  lights = {.sun_count = lights.sun_count,
            .lamp_node_count = lights.lamp_node_count,
            .world_shader = world_shader,
            .world_map = lights.world_map,
            .world_map_width = lights.world_map_width,
            .world_map_height = lights.world_map_height,
            .first_object = lights.first_object};
  flat.lamps = lamps_;
  std::vector<double> powers = lamp_powers_;
  picked_features_ = features_of_lamps(lamps_);
  const std::optional<DaylightPlan> &plan = world_.plan();
  if (plan) {
    const bool is_plain =
        flat.shaders[world_shader].emission_program == NO_INDEX && portals_.empty();
    append_world_lamp(update.scene.world, is_plain, flat);
    append_world_guides(world_.picture(), plan->world, flat);
    std::copy_n(plan->powers.begin(), lights.sun_count, powers.begin());
    powers.push_back(plan->powers.back());
    picked_features_ |= kernel::FEATURE_WORLD_LIGHT;
    picked_features_ |= plan->world.portals.empty() ? 0 : kernel::FEATURE_LAMPS;
  }
  LightPicks picks =
      plan_light_picks(update.scene, update.shaders, powers, mesh_lights_, follows_cycles_, flat);
  lights.world_probability = plan ? flat.lamps[lights.lamp_count - 1].probability : 0.0f;
  write_distributions(std::move(picks.cdfs), flat);
  for (const auto &[shader, density] : std::exchange(densities_, std::move(picks.densities))) {
    if (shader < flat.shaders.size()) {
      flat.shaders[shader].light_density = 0;
    }
  }
  for (kernel::WriteLog *log :
       {&flat.written.lamps, &flat.written.mesh_lights, &flat.written.light_nodes,
        &flat.written.light_words, &flat.written.shaders}) {
    log->note_all();
  }
  picked_features_ |= features_of_picks(densities_, flat);
}

// The world's map comes last. While it stays the same, it moves only if the CDFs change in size.
void LightCompiler::write_distributions(std::vector<kernel::KernelDistributionEntry> cdfs,
                                        kernel::FlatScene &flat) {
  kernel::KernelLights &lights = flat.constants.lights;
  std::vector<kernel::KernelDistributionEntry> &all = flat.distributions;
  const std::optional<DaylightPlan> &plan = world_.plan();
  if (plan && plan->world.patch_factors == map_factors_) {
    if (cdfs.size() != lights.world_map) {
      all.erase(all.begin(), all.begin() + lights.world_map);
      all.insert(all.begin(), cdfs.size(), {});
      lights.world_map = static_cast<uint>(cdfs.size());
      flat.written.distributions.note_all();
    }
    std::ranges::copy(cdfs, all.begin());
    flat.written.distributions.note(0, cdfs.size());
    return;
  }
  all = std::move(cdfs);
  lights.world_map = lights.world_map_width = lights.world_map_height = 0;
  map_factors_.clear();
  flat.written.distributions.note_all();
  if (plan) {
    append_world_map(world_.picture(), plan->world.patch_factors, flat);
    map_factors_ = plan->world.patch_factors;
  }
}

bool LightCompiler::emitters_read_camera(const EvaluatedScene &scene) const {
  std::vector<uint> used;
  used.reserve(lamps_.size() + densities_.size());
  for (const kernel::KernelLamp &lamp : lamps_) {
    used.push_back(lamp.shader);
  }
  for (const auto &[shader, density] : densities_) {
    used.push_back(shader);
  }
  return std::ranges::any_of(used, [&](uint shader) {
    return shader < scene.shaders.size() && may_read_camera(scene.shaders[shader]);
  });
}

} // namespace tandem::scene
