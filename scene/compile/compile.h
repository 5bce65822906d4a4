// From an evaluated scene to the flat arrays that devices render.
#pragma once

#include "scene/compile/displacement/displacement.h"
#include "scene/compile/film/bake.h"
#include "scene/compile/geometry/frame_motion.h"
#include "scene/compile/geometry/geometry.h"
#include "scene/compile/lights/lights.h"
#include "scene/compile/lights/links.h"
#include "scene/compile/textures/texture_survey.h"
#include "scene/compile/volumes/volumes.h"

namespace tandem::scene {

// Compiles a scene as often as it changes. Each part runs only if a revision that it reads is new,
// and notes the ranges that it writes. The picture is the same as if it had started afresh.
class Compiler {
public:
  // With a way to trace rays, it fits the sampling of daylight to the scene, which changes only the
  // noise. For live edits it keeps that and more, so the noise then depends on what came before.
  // With a probe, it picks lights as Cycles does where a clamp shows.
  // With a way to render too, it finds which parts of textures that do not fit are needed.
  // Without, those stay small proxies, which is enough to check or to stage a scene.
  explicit Compiler(TracerMaker make_tracer = {}, bool is_live = false, ClampProbe probe = {},
                    PixelRenderer *render_pixel = nullptr)
      : make_tracer_(make_tracer), render_pixel_(render_pixel), shaders_(is_live),
        displacement_(is_live), geometry_(is_live), volumes_(is_live),
        lights_(std::move(make_tracer), std::move(probe), is_live) {}

  // `flat` must be empty or as the last call left it. Warns about what is not supported. Throws
  // util::InputError if the scene is not valid.
  void compile(const EvaluatedScene &scene, const kernel::PassChoice &passes,
               kernel::FlatScene &flat, util::Log &log, TextureLimits limits = {});

  void set_views_share_survey(bool shares) { lights_.set_views_share_survey(shares); }

  // Changes whenever it may have read a texture's file.
  [[nodiscard]] Revision shader_revision() const { return shaders_.revision(); }

private:
  LightInputs light_inputs(const EvaluatedScene &scene, const kernel::FlatScene &flat);
  void update_lights(const EvaluatedScene &scene, kernel::FlatScene &flat, util::Log &log);
  void load_tiles(kernel::FlatScene &flat, util::Log &log);

  TracerMaker make_tracer_;
  PixelRenderer *render_pixel_;
  ShaderCompiler shaders_;
  DisplacementCompiler displacement_;
  GridCompiler grids_;
  FrameMotion frame_motion_;
  GeometryCompiler geometry_;
  BakeCompiler bake_;
  VolumeCompiler volumes_;
  LightCompiler lights_;
  LinkFacts links_;

  CachedWork validation_;
  CachedWork geometry_work_;
  CachedWork link_work_;
  CachedWork volume_work_;
  CachedWork world_, emitters_, surroundings_, view_;
};

// Just once.
kernel::FlatScene compile(const EvaluatedScene &scene, util::Log &log,
                          const TracerMaker &make_tracer = {},
                          const kernel::PassChoice &passes = {});

} // namespace tandem::scene
