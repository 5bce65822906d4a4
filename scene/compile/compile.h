// From a scene to the flat arrays that devices render.
#pragma once

#include "scene/compile/geometry/geometry.h"
#include "scene/compile/lights/lights.h"

namespace tandem::scene {

// Compiles one scene as often as it changes, keeping the textures and geometry that do not. The
// result is the same as if it had started afresh.
class Compiler {
public:
  // With a way to trace rays, it fits the sampling of daylight to the scene, which changes only the
  // noise. For live edits it keeps that and more, so the noise then depends on what came before.
  // With a probe, it picks lights as Cycles does where a clamp shows.
  explicit Compiler(TracerMaker make_tracer = {}, bool is_live = false, ClampProbe probe = {})
      : is_live_(is_live), geometry_(is_live),
        lights_(std::move(make_tracer), std::move(probe), is_live) {}

  // `flat` must be empty or as the last call left it. Warns about what is not supported. Throws
  // util::InputError if the scene is not valid, of which later calls check only the camera.
  void compile(const Scene &scene, const kernel::PassChoice &passes, const Changes &changes,
               kernel::FlatScene &flat, util::Log &log);

private:
  // What the shaders alone come to; later stages add to it.
  struct Shading {
    std::vector<ShaderFacts> facts;
    std::vector<kernel::KernelShader> records;
    std::size_t table_size;
    kernel::Features features;
  };

  // All but the shaders.
  void place(const Scene &scene, std::span<const Index> changed_meshes, kernel::FlatScene &flat,
             util::Log &log);

  kernel::PassChoice passes_;
  bool is_live_;
  bool is_validated_ = false;
  bool is_whole_ = false;
  std::optional<Shading> shading_;
  std::vector<TextureRequest> textures_;
  GeometryCompiler geometry_;
  LightInputs light_inputs_;
  LightCompiler lights_;
};

// Just once.
kernel::FlatScene compile(const Scene &scene, util::Log &log, const TracerMaker &make_tracer = {},
                          const kernel::PassChoice &passes = {});

} // namespace tandem::scene
