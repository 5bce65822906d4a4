// The part of the compiler that dices and displaces meshes. It runs after the shaders', whose
// programs it needs, and all later parts see its meshes in place of the evaluated ones.
#pragma once

#include "scene/compile/shaders/shaders.h"

namespace tandem::scene {

class DisplacementCompiler {
public:
  // As in Cycles' viewport, a live session does not dice again when only the camera has moved.
  explicit DisplacementCompiler(bool is_live) : is_live_(is_live) {}

  // The result is valid until the next call.
  EvaluatedScene update(const EvaluatedScene &scene, const ShaderCompiler &shaders,
                        const kernel::FlatScene &flat, util::Log &log);

private:
  void update_meshes(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                     const kernel::FlatScene &flat, util::Log &log);

  bool is_live_;
  CachedWork looking_;
  Replacements<Mesh> meshes_;
};

} // namespace tandem::scene
