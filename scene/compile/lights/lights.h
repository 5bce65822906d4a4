// Compiles the lights for next-event estimation, and keeps them between edits. It works in steps,
// each of which runs only if what it reads has changed:
// 1. List the lamps and the emissive triangles.
// 2. Plan the importance sampling of the world (daylight/).
// 3. Build the light tree or the CDFs that pick a light (light_picking.h).
// 4. Probe the clamps, and if they show, do the above as Cycles would (clamp_watch.h).
#pragma once

#include "scene/compile/daylight/world_planner.h"
#include "scene/compile/lights/clamp_watch.h"
#include "scene/compile/lights/mesh_lights.h"

namespace tandem::scene {

// Revisions: each must differ from the last whenever what it stands for does.
struct LightInputs {
  Revision world = 0;        // The world, its shader and its textures.
  Revision emitters = 0;     // Lamps, emissive shaders and geometry, and the integrator.
  Revision geometry = 0;     // Any object or mesh, and which shaders are on it.
  Revision surroundings = 0; // Any other shader or texture.
  Revision view = 0;         // The camera, the picture's size and the number of samples.

  bool operator==(const LightInputs &) const = default;
};

class LightCompiler {
public:
  // With a way to trace rays, it fits the sampling of daylight to the scene, which changes only the
  // noise. With a probe, it picks lights as Cycles does where a clamp shows. If it `is_live`, it
  // keeps both findings through most edits. Otherwise, it writes what a new compiler would.
  LightCompiler(TracerMaker make_tracer, ClampProbe probe, bool is_live)
      : is_live_(is_live), world_(std::move(make_tracer)), clamps_(std::move(probe), is_live) {}

  // The lamps have entries at the ends of `objects` and of the attribute arrays. This takes them
  // off until the next update, and must come before anything else resizes those arrays.
  void withdraw(kernel::FlatScene &flat);

  // Comes after all other parts, whose features, and no others, `flat` must have. Adds its own and
  // the implied ones, and sets `constants.lights` and the shaders' light densities. Returns whether
  // it also wrote any of the lights' arrays, their entries in others, or an object's twin flag.
  bool update(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
              LightInputs inputs, kernel::FlatScene &flat, util::Log &log);

  [[nodiscard]] Features features() const;

  // While this is on, the survey of daylight outlasts a change of nothing but the camera.
  void set_views_share_survey(bool shares) { views_share_survey_ = shares; }

private:
  // The sizes of the arrays without the lamps' entries.
  struct Sizes {
    std::size_t objects, attribute_bindings, attribute_values;
  };

  struct Update {
    const EvaluatedScene &scene;
    const std::vector<ShaderFacts> &shaders;
    kernel::FlatScene &flat;
    util::Log &log;
    kernel::Features other_features;
    bool has_new_emitters;
    bool has_new_geometry;
  };

  // Steps 1 to 3. Returns whether it wrote anything.
  bool place(const Update &update, bool follows_cycles);
  // Returns whether the list differs from the last.
  bool list_lamps(const Update &update);
  void list_mesh_lights(const Update &update);
  void pick(const Update &update);
  void write_distributions(std::vector<kernel::KernelDistributionEntry> cdfs,
                           kernel::FlatScene &flat);
  // Whether the view changes how bright a lamp or a mesh light is found to be.
  [[nodiscard]] bool emitters_read_camera(const EvaluatedScene &scene) const;

  bool is_live_;
  bool views_share_survey_ = false;
  std::optional<LightInputs> inputs_; // Of the last update, if it came to its end.
  GeometryUsage usage_;
  bool is_inconsistent_ = false; // See picture_depends_on_light_sampling().
  bool follows_cycles_ = false;

  std::optional<Sizes> sizes_;
  std::vector<kernel::KernelLamp> lamps_; // Without the world's, and without probabilities.
  std::vector<double> lamp_powers_;
  std::vector<kernel::KernelLamp> portals_;
  MeshLights mesh_lights_;
  std::vector<kernel::uint> twins_;

  WorldPlanner world_;
  std::vector<double> map_factors_; // Of the world's map in `distributions`; empty if it has none.
  ClampWatch clamps_;

  kernel::KernelLights constants_{};
  ShaderValues densities_;
  kernel::Features picked_features_ = 0;
};

} // namespace tandem::scene
